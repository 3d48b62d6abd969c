/* include.c: loading files and eval()'s code. */
#include "vm/include.h"
#include "cache/units.h"
#include "compile/closure_path.h"
#include "site/configuration.h"
#include "site/engine.h"
#include "site/gateway.h"
#include "site/last_status.h"
#include "site/linkless.h"
#include "value/php5.h"
#include "vm/include_path.h"
#include "vm/link.h"
#include "vm/sightings.h"
#include "vm/stream_upcalls.h"
#include "vm/written_paths.h"
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#define READ_SIZE 8192

SETTING(short_open_tag, "short_open_tag", "1", SETTING_PER_DIRECTORY | SETTING_SYSTEM, NULL);
SETTING(phtml_optimize, "phtml.optimize", "1", SETTING_ALL, NULL);

typedef struct Includes {
    Array *files;
} Includes;

REQUEST_STATE(Includes, includes_of)

static const char *const include_words[] = {
    [INCLUDE_PLAIN] = "include",
    [INCLUDE_ONCE] = "include_once",
    [INCLUDE_REQUIRE] = "require",
    [INCLUDE_REQUIRE_ONCE] = "require_once",
};

EXTERN_SETTING(asp_tags);

/* php.ini is written for PHP 8, so for php5 only a directory's own line or the command's option turns `<?` off. */
static bool allows_short_tags(Vm *vm)
{
    const SettingValue *value = setting_value(vm, &setting_short_open_tag);
    const char *options = vm->engine->options.ini_overrides;

    return value->truth || (vm_is_php5(vm) && !(options && strstr(options, setting_short_open_tag.name)) &&
                            value->text == vm->engine->configuration->values[setting_short_open_tag.index].text);
}

static CompileOptions options_now(Vm *vm)
{
    return (CompileOptions){
        .dialect = vm->dialect,
        .short_open_tag = allows_short_tags(vm),
        .asp_tags = vm_is_php5(vm) && setting_bool(vm, &setting_asp_tags),
        .compiles_assertions = vm->assertions >= 0,
        .is_for_command = vm->engine->options.interface == PHTML_COMMAND,
        .only_checks = request_only_checks(vm),
        .optimizes = setting_bool(vm, &setting_phtml_optimize),
        .encodings = source_encodings(vm, false),
    };
}

/* Files that were loaded */

const Array *included_files(Vm *vm)
{
    const Array *files = includes_of(vm)->files;
    return files ? files : array_empty();
}

static void note_included(Vm *vm, const String *path)
{
    Includes *includes = includes_of(vm);
    if (!includes->files)
        includes->files = array_new_hash(vm, 0);
    array_find_or_add(vm, &includes->files, array_key_name(path));
}

/* Declaring */

static COLD NORETURN void fail_to_redeclare(Vm *vm, const UnitFunction *function)
{
    const Code *code = function->function->code;
    Location location = {unit_path(vm, code->unit), code->start_line};
    const char *name = function->name.text->bytes;
    const Code *old = ((const Function *)name_find(vm, &function->name))->code;
    if (!old->unit)
        fatal_error_at(vm, E_COMPILE_ERROR, location, "Cannot redeclare function %s()", name);
    fatal_error_at(vm, E_COMPILE_ERROR, location, "Cannot redeclare function %s() (previously declared in %s:%u)", name,
                   unit_path(vm, old->unit)->bytes, old->start_line);
}

void function_declare(Vm *vm, const UnitFunction *function)
{
    if (UNLIKELY(!name_declare(vm, &function->name, function->function)))
        fail_to_redeclare(vm, function);
}

static void raise_diagnostics(Vm *vm, const Unit *unit)
{
    for (uint32_t i = 0; i < unit->diagnostic_count && !vm->exception; i++) {
        const Diagnostic *diagnostic = &unit->diagnostics[i];
        String *path = unit_path(vm, unit);
        raise_message(vm, diagnostic->level, (Location){path, diagnostic->line},
                      closure_path_insert(vm, diagnostic->message, path));
    }
}

/* Readies a bound unit, which may be NULL, to run. Returns NULL on failure. */
static const Unit *activate(Vm *vm, const Unit *unit, bool is_eval)
{
    if (!unit)
        return NULL;
    /* An error handler may use what the file declares. Without one, the compiler's warnings precede the linker's. */
    bool warns_last = unit->diagnostic_count && !is_eval && errors_have_handler(vm);
    if (!warns_last)
        raise_diagnostics(vm, unit);
    /* The static variables of a file's top level start afresh each time that it runs. */
    if (unit->main->statics_symbol)
        symbol_set_state(vm, unit->main->statics_symbol, NULL);
    for (uint32_t i = 0; i < unit->function_count; i++)
        if (unit->functions[i].is_top_level)
            function_declare(vm, &unit->functions[i]);
    if ((!unit->class_count || classes_declare_early(vm, unit)) && warns_last)
        raise_diagnostics(vm, unit);
    return vm->exception ? NULL : unit;
}

/* Plain files */

/* Returns the owned contents, or NULL with `errno` set. */
static String *read_to_end(Vm *vm, int descriptor, size_t expected)
{
    Buffer text = buffer_new(vm);
    for (;;) {
        size_t room = text.length <= expected ? expected + 1 - text.length : READ_SIZE;
        ssize_t count = read(descriptor, buffer_reserve(&text, room), room);
        if (count == 0)
            return buffer_finish(&text);
        if (count > 0) {
            text.length += (size_t)count;
        } else if (errno != EINTR && (errno != EAGAIN || !descriptor_wait(vm, descriptor, POLLIN, -1))) {
            int error = errno;
            buffer_free(&text);
            errno = error;
            return NULL;
        }
    }
}

/* The same for a path. */
static String *read_source(Vm *vm, const String *path, bool admits_pipes, struct stat *status)
{
    int descriptor = gateway_open(vm, path->bytes, O_RDONLY, 0);
    if (descriptor < 0)
        return NULL;
    String *source = NULL;
    if (fstat(descriptor, status) == 0) {
        errno = ENOENT;
        if (S_ISREG(status->st_mode) || admits_pipes)
            source = read_to_end(vm, descriptor, (size_t)status->st_size);
    }
    descriptor_close(vm, descriptor);
    return source;
}

/* Returns NULL with an exception pending, or else with `errno` set. */
static const Unit *read_and_compile(Vm *vm, String *path, const CompileOptions *options, bool admits_pipes)
{
    struct stat status;
    String *source = read_source(vm, path, admits_pipes, &status);
    if (!source && errno == ESTALE) /* another client of NFS replaced it while it was open */
        source = read_source(vm, path, admits_pipes, &status);
    if (!source)
        return NULL;
    const Unit *unit = units_get(vm, source, path, S_ISREG(status.st_mode) ? &status : NULL, options);
    string_release(vm, source);
    return unit;
}

static const Unit *find_by_real_path(Vm *vm, String *path, const struct stat *status, const CompileOptions *options)
{
    const Unit *unit = units_find_file(vm, path, status, options);

    if (unit && status->st_nlink == 1)
        linkless_note(vm, path->bytes, path->length);
    return unit;
}

static const Unit *resolve_main(Vm *vm, const char *path, const CompileOptions *options)
{
    Path real;
    struct stat status;
    bool is_resolved = gateway_real_path(vm, path, &real, &status);
    String *name = is_resolved ? string_intern(vm, real.text, real.length) : string_intern(vm, path, strlen(path));
    const Unit *unit = is_resolved ? find_by_real_path(vm, name, &status, options) : NULL;

    return unit ? unit : read_and_compile(vm, name, options, vm->engine->options.interface == PHTML_COMMAND);
}

const Unit *include_load_main(Vm *vm, const char *path, const struct stat *status, bool skips_shebang)
{
    CompileOptions options = options_now(vm);
    options.skips_shebang = skips_shebang;
    const IndexedFile *guess = written_path_guess(vm, path, &options);
    const Unit *unit = (guess ? written_path_check(vm, path, guess, status) : NULL) ?: resolve_main(vm, path, &options);

    if (unit)
        note_included(vm, unit_path(vm, unit));
    return activate(vm, unit, false);
}

bool include_compile(Vm *vm, const char *path)
{
    CompileOptions options = options_now(vm);
    Path real;

    return gateway_allows(vm, path) && gateway_real_path(vm, path, &real, NULL) &&
           read_and_compile(vm, string_intern(vm, real.text, real.length), &options, false);
}

bool include_invalidate(Vm *vm, const char *path)
{
    CompileOptions options = options_now(vm);
    Path real;

    if (!gateway_allows_quietly(vm, path) || !gateway_real_path(vm, path, &real, NULL))
        return false;
    String *name = string_new(vm, real.text, real.length);
    units_forget_file(vm, name, &options);
    string_release(vm, name);
    return true;
}

/* include and require */

typedef struct Inclusion {
    AstInclude kind;
    const String *subject;
    CompileOptions options;
    bool is_repeated; /* it was to happen once, and already has */
} Inclusion;

static bool is_once(const Inclusion *inclusion)
{
    return inclusion->kind == INCLUDE_ONCE || inclusion->kind == INCLUDE_REQUIRE_ONCE;
}

static bool is_due(Vm *vm, Inclusion *inclusion, const String *path)
{
    inclusion->is_repeated = is_once(inclusion) && array_find_name(included_files(vm), path);
    return !inclusion->is_repeated;
}

/* A file that is to be included once counts as included even if it does not compile. */
static const Unit *record(Vm *vm, const Inclusion *inclusion, const String *path, const Unit *unit)
{
    if (unit || (is_once(inclusion) && vm->exception))
        note_included(vm, path);
    return unit;
}

/* `status` is NULL if the path could not be resolved, so that opening it will only find out why. */
static const Unit *include_plain(Vm *vm, Inclusion *inclusion, String *path, const struct stat *status)
{
    const Unit *unit = status ? find_by_real_path(vm, path, status, &inclusion->options) : NULL;
    if (!unit)
        unit = read_and_compile(vm, path, &inclusion->options, false);
    if (!unit && !vm->exception)
        raise_warning(vm, "%s(%s): Failed to open stream: %s", include_words[inclusion->kind],
                      inclusion->subject->bytes, strerror(errno));
    return record(vm, inclusion, path, unit);
}

static const Unit *include_stream(Vm *vm, Inclusion *inclusion, const String *name)
{
    String *path;
    Stream *stream = stream_open_code(vm, name, &path);
    String *source = stream ? stream_finish_code(vm, stream, is_due(vm, inclusion, path)) : NULL;
    if (!source)
        return NULL;
    const Unit *unit = vm->exception ? NULL : units_get(vm, source, path, NULL, &inclusion->options);
    string_release(vm, source);
    return record(vm, inclusion, path, unit);
}

/* Returns NULL, too, for a file that is not due. One that has been loaded is left to the search, which leaves a
 * sighting. */
static const Unit *find_without_search(Vm *vm, Inclusion *inclusion, const IndexedFile *guess)
{
    const String *subject = inclusion->subject;
    const Sighting *seen = sighting_find(vm, subject);

    if (seen && !is_due(vm, inclusion, seen->path))
        return NULL;
    if (seen && seen->has_status && stream_plain_path(vm, seen->path->bytes))
        return units_find_file(vm, seen->path, &seen->status, &inclusion->options);
    if (!guess || array_find_name(included_files(vm), guess->path))
        return NULL;
    return written_path_check(vm, subject->bytes, guess, last_status_find(vm, subject->bytes));
}

static const Unit *find_and_check(Vm *vm, Inclusion *inclusion, const IndexedFile *guess)
{
    const String *subject = inclusion->subject;
    const Unit *known = find_without_search(vm, inclusion, guess);
    if (known || inclusion->is_repeated)
        return known ? record(vm, inclusion, unit_path(vm, known), known) : NULL;

    struct stat status;
    String *path = (is_once(inclusion) ? include_path_resolve_once : include_path_resolve)(vm, subject->bytes, &status);
    if (vm->exception)
        return NULL;
    const char *plain = stream_plain_path(vm, (path ? path : subject)->bytes);
    Path real;
    if (!path && plain && gateway_real_path(vm, plain, &real, &status))
        path = string_intern(vm, real.text, real.length);
    bool comes_again = path && plain && array_find_name(included_files(vm), path);

    const Unit *unit = NULL;
    if (is_due(vm, inclusion, path ? path : subject))
        unit = !plain ? include_stream(vm, inclusion, path ? path : subject)
               : path ? include_plain(vm, inclusion, path, &status)
                      : include_plain(vm, inclusion, string_intern(vm, plain, strlen(plain)), NULL);
    /* Only now, since reading the file ends an instant. */
    if (comes_again && (unit || inclusion->is_repeated))
        sighting_note(vm, subject, path, is_once(inclusion) ? NULL : &status);
    return unit;
}

static const Unit *include_file(Vm *vm, Inclusion *inclusion)
{
    const String *subject = inclusion->subject;
    if (!subject->length) {
        if (vm_is_php5(vm))
            raise_warning(vm, "%s(): Filename cannot be empty", include_words[inclusion->kind]);
        else
            throw_value_error(vm, "Path must not be empty");
        return NULL;
    }
    /* An absolute path that was loaded is a real one, so this spares a repeated require_once its system call. */
    if (string_has_nul(subject) || (subject->bytes[0] == '/' && !is_due(vm, inclusion, subject)))
        return NULL;

    const IndexedFile *guess =
        stream_plain_path(vm, subject->bytes) ? written_path_guess(vm, subject->bytes, &inclusion->options) : NULL;
    if (guess && written_path_is_trusted(vm, subject, guess)) {
        const Unit *trusted = is_due(vm, inclusion, guess->path) ? units_take(vm, guess, NULL) : NULL;
        if (trusted || inclusion->is_repeated)
            return record(vm, inclusion, guess->path, trusted);
    }
    const Unit *unit = find_and_check(vm, inclusion, guess);
    if (guess && unit == guess->unit && unit_path(vm, unit) == guess->path)
        written_path_note_right(vm, subject, guess);
    return unit;
}

static COLD void report_missing(Vm *vm, AstInclude kind, const String *subject)
{
    const char *folders = setting_string(vm, &setting_include_path)->bytes;
    if (kind == INCLUDE_REQUIRE || kind == INCLUDE_REQUIRE_ONCE)
        throw_error(vm, "%sFailed opening required '%s' (include_path='%s')",
                    vm_is_php5(vm) ? vm_format(vm, "%s(): ", include_words[kind]) : "", subject->bytes, folders);
    else
        raise_warning(vm, "%s(): Failed opening '%s' for inclusion (include_path='%s')", include_words[kind],
                      subject->bytes, folders);
}

/* Code that has no file */

static const Unit *load_code(Vm *vm, const String *source, const String *name, const CompileOptions *options)
{
    return activate(vm, units_get(vm, source, string_intern(vm, name->bytes, name->length), NULL, options),
                    options->is_eval);
}

static const Unit *load_eval(Vm *vm, const String *code)
{
    CompileOptions options = options_now(vm);
    options.starts_in_code = options.is_eval = true;
    options.encodings = source_encodings(vm, true);
    Location location = vm_location(vm);
    String *name =
        string_format(vm, "%s(%u) : eval()'d code", location.path ? location.path->bytes : "", location.line);
    const Unit *unit = load_code(vm, code, name, &options);
    string_release(vm, name);
    if (!unit && vm_is_php5(vm))
        php5_excuse_parse_error(vm);
    return unit;
}

const Unit *include_load_source(Vm *vm, String *source, String *name, bool starts_in_code)
{
    CompileOptions options = options_now(vm);
    options.starts_in_code = starts_in_code;
    options.skips_shebang = !starts_in_code;
    return load_code(vm, source, name, &options);
}

const Unit *include_load(Vm *vm, AstInclude kind, String *subject, Value *result)
{
    *result = value_bool(false);
    if (kind == INCLUDE_EVAL)
        return subject->length ? load_eval(vm, subject) : NULL;

    Inclusion inclusion = {kind, subject, options_now(vm), false};
    const Unit *unit = include_file(vm, &inclusion);
    if (inclusion.is_repeated)
        *result = value_bool(true);
    else if (!unit && !vm->exception)
        report_missing(vm, kind, subject);
    return activate(vm, unit, false);
}
