/* wrapper.c: finding a path's wrapper, and opening through it. */
#include "request/streams/wrapper.h"
#include "site/settings.h"
#include "vm/include_path.h"
#include <apr_lib.h>
#include <errno.h>

static bool change_url_include(Vm *vm, const String *value, UNUSED bool at_run_time)
{
    if (value->bytes[0] == '1' || string_is_ignoring_case(value, "on"))
        raise_deprecation(vm, "Directive 'allow_url_include' is deprecated");
    return true;
}

SETTING(allow_url_fopen, "allow_url_fopen", "1", SETTING_SYSTEM, NULL);
SETTING(allow_url_include, "allow_url_include", "0", SETTING_SYSTEM, change_url_include);

extern const Wrapper *const __start_phtml_wrappers[] __attribute__((visibility("hidden")));
extern const Wrapper *const __stop_phtml_wrappers[] __attribute__((visibility("hidden")));

typedef struct Wrappers {
    Array *table;           /* NULL until the script lists or changes them */
    uint32_t code_openings; /* how many local wrappers of the script's are opening something to include */
} Wrappers;

REQUEST_STATE(Wrappers, wrappers)

bool urls_may_be_included(Vm *vm)
{
    return setting_bool(vm, &setting_allow_url_include);
}

const Wrapper *wrapper_find_builtin(const char *scheme, size_t length)
{
    for (const Wrapper *const *entry = __start_phtml_wrappers; entry < __stop_phtml_wrappers; entry++)
        if (bytes_compare_ignoring_case((*entry)->scheme, strlen((*entry)->scheme), scheme, length) == 0)
            return *entry;
    return NULL;
}

const Array *wrappers_table(Vm *vm)
{
    Wrappers *state = wrappers(vm);
    if (!state->table) {
        state->table = array_new_hash(vm, 8);
        for (const Wrapper *const *entry = __start_phtml_wrappers; entry < __stop_phtml_wrappers; entry++)
            array_set_text(vm, &state->table, (*entry)->scheme, value_pointer(*entry));
    }
    return state->table;
}

void wrapper_assign(Vm *vm, const String *scheme, const Wrapper *wrapper)
{
    wrappers_table(vm);
    array_remove(vm, &wrappers(vm)->table, array_key_name(scheme));
    if (wrapper)
        table_set(vm, &wrappers(vm)->table, scheme, wrapper);
}

static const Wrapper *find_wrapper(Vm *vm, const char *scheme, size_t length)
{
    const Array *table = wrappers(vm)->table;
    if (!table)
        return wrapper_find_builtin(scheme, length);
    const Value *found = array_find_bytes(table, scheme, length);
    return found ? found->pointer : table_find_lowercase(table, scheme, length);
}

static const Wrapper *find_file_wrapper(Vm *vm)
{
    return wrappers(vm)->table ? find_wrapper(vm, "file", 4) : &file_wrapper;
}

size_t stream_scheme_length(const char *path)
{
    size_t length = 0;
    while (apr_isalnum(path[length]) || path[length] == '+' || path[length] == '-' || path[length] == '.')
        length++;
    return length > 1 && (strncmp(path + length, "://", 3) == 0 || strncmp(path, "data:", 5) == 0) ? length : 0;
}

/* Returns the path of a "file://" URL, or NULL if it names another host. */
static const char *local_path(const char *url)
{
    const char *path = url + strlen("file://");
    if (strncasecmp(path, "localhost/", 10) == 0)
        return path + strlen("localhost");
    return *path == '/' ? path : *path ? NULL : "/";
}

const char *stream_plain_path(Vm *vm, const char *path)
{
    if (find_file_wrapper(vm) != &file_wrapper)
        return NULL;
    if (!stream_scheme_length(path))
        return path;
    return strncasecmp(path, "file://", 7) == 0 ? local_path(path) : NULL;
}

static bool prepare_file(Vm *vm, Errand *errand, bool has_scheme)
{
    const char *url = errand->path;
    bool reports = errand->options & STREAM_REPORT_ERRORS;
    if (has_scheme && !(errand->path = local_path(url))) {
        if (reports)
            builtin_warning(vm, "Remote host file access not supported, %s", url);
        return false;
    }
    errand->wrapper = find_file_wrapper(vm);
    if (!errand->wrapper && reports)
        builtin_warning(vm, "file:// wrapper is disabled in the server configuration");
    return errand->wrapper != NULL;
}

bool errand_prepare(Vm *vm, Errand *errand, const char *path, uint32_t options, StreamContext *context)
{
    *errand = (Errand){.path = path, .context = context, .options = options, .failure = buffer_new(vm)};
    int length = (int)stream_scheme_length(path);
    const Wrapper *wrapper = length ? find_wrapper(vm, path, length) : NULL;
    if (length && !wrapper)
        builtin_warning(vm,
                        "Unable to find the wrapper \"%.*s\" - did you forget to enable it when you configured PHP?",
                        length < 31 ? length : 31, path);
    if (!wrapper || strncasecmp(path, "file://", 7) == 0)
        return prepare_file(vm, errand, wrapper != NULL);

    bool is_code = options & STREAM_FOR_INCLUDE || wrappers(vm)->code_openings;
    const char *obstacle = !wrapper->is_url                              ? NULL
                           : !setting_bool(vm, &setting_allow_url_fopen) ? "fopen"
                           : is_code && !urls_may_be_included(vm)        ? "include"
                                                                         : NULL;
    if (obstacle && options & STREAM_REPORT_ERRORS)
        builtin_warning(vm, "%.*s:// wrapper is disabled in the server configuration by allow_url_%s=0", length, path,
                        obstacle);
    errand->wrapper = obstacle ? NULL : wrapper;
    return !obstacle;
}

Stream *errand_fail(Errand *errand, const char *format, ...)
{
    if (errand->failure.length)
        buffer_append_byte(&errand->failure, '\n');
    va_list arguments;
    va_start(arguments, format);
    buffer_append_vformat(&errand->failure, format, arguments);
    va_end(arguments);
    return NULL;
}

static Stream *call_opener(Vm *vm, Errand *errand)
{
    const Wrapper *wrapper = errand->wrapper;
    if (!errand->mode)
        return wrapper->open_directory ? wrapper->open_directory(vm, errand) : errand_fail(errand, "not implemented");
    if (!wrapper->open)
        return errand_fail(errand, "wrapper does not support stream open");
    bool opens_code = wrapper->class && !wrapper->is_url && errand->options & STREAM_FOR_INCLUDE;
    wrappers(vm)->code_openings += opens_code;
    Stream *stream = wrapper->open(vm, errand);
    wrappers(vm)->code_openings -= opens_code;
    return stream;
}

static void label_stream(Vm *vm, Stream *stream, const Errand *errand, const char *path)
{
    stream->wrapper_label = errand->wrapper->label;
    stream->flags |= errand->wrapper->is_url ? STREAM_IS_URL : 0;
    if (!errand->mode)
        return;
    String *old = stream->uri;
    stream->uri = string_from_text(vm, path);
    if (old)
        string_release(vm, old);
    if (errand->mode[0] == 'a' && errand->wrapper->class && stream_enter(stream)) {
        stream->methods->seek(vm, stream, 0, SEEK_CUR);
        stream_leave(stream);
    }
}

Stream *stream_open_or_explain(Vm *vm, Errand *errand, const char *path, String **reason)
{
    const char *mode = errand->mode;
    *reason = NULL;
    if (!vm_check_stack(vm))
        return NULL;
    struct stat status;
    const String *found = errand->options & STREAM_USE_INCLUDE_PATH ? include_path_resolve(vm, path, &status) : NULL;
    path = found ? found->bytes : path;
    bool has_wrapper = errand_prepare(vm, errand, path, errand->options & ~(found ? STREAM_USE_INCLUDE_PATH : 0),
                                      errand->context ? errand->context : context_default(vm));
    errand->mode = mode;
    Stream *stream = NULL;
    if (!has_wrapper)
        errand_fail(errand, "no suitable wrapper could be found");
    else if (!vm->exception)
        stream = call_opener(vm, errand);

    int error = errno;
    if (stream)
        label_stream(vm, stream, errand, path);
    else if (!vm->exception)
        *reason = string_format(vm, "Failed to open %s: %s", mode ? "stream" : "directory",
                                errand->failure.length             ? buffer_text(&errand->failure)
                                : errand->wrapper == &file_wrapper ? strerror(error)
                                                                   : "operation failed");
    buffer_free(&errand->failure);
    errno = error;
    return stream;
}

/* Returns the owned URL with "..." for its user and password. */
static String *hide_credentials(Vm *vm, const char *url)
{
    const char *authority = strstr(url, "://");
    const char *at = authority ? memrchr(authority + 3, '@', strcspn(authority + 3, "/")) : NULL;
    return at ? string_format(vm, "%.*s://...%s", (int)(authority - url), url, at) : string_from_text(vm, url);
}

static Stream *open_and_report(Vm *vm, const char *path, Errand errand)
{
    String *reason;
    Stream *stream = stream_open_or_explain(vm, &errand, path, &reason);
    if (!reason)
        return stream;
    int error = errno;
    if (errand.options & STREAM_REPORT_ERRORS) {
        String *shown = hide_credentials(vm, path);
        builtin_error_about(vm, E_WARNING, shown->bytes, "%s", reason->bytes);
        string_release(vm, shown);
    }
    string_release(vm, reason);
    errno = error;
    return NULL;
}

Stream *stream_open(Vm *vm, const char *path, const char *mode, uint32_t options, StreamContext *context)
{
    if (!*path) {
        throw_value_error(vm, "Path must not be empty");
        return NULL;
    }
    return open_and_report(vm, path, (Errand){.mode = mode, .options = options, .context = context});
}

Stream *stream_open_directory(Vm *vm, const char *path, uint32_t options, StreamContext *context)
{
    return *path ? open_and_report(vm, path, (Errand){.options = options, .context = context}) : NULL;
}

String *stream_read_path(Vm *vm, const char *path, uint32_t options, StreamContext *context)
{
    Stream *stream = stream_open(vm, path, "rb", options, context);
    if (!stream)
        return NULL;
    String *contents = stream_read_all(vm, stream, SIZE_MAX);
    stream_close(vm, stream);
    return contents;
}

bool stream_stat_path(Vm *vm, const char *path, struct stat *status)
{
    Errand errand;
    *status = (struct stat){0};
    return errand_prepare(vm, &errand, path, 0, NULL) && errand.wrapper->stat &&
           errand.wrapper->stat(vm, &errand, STAT_QUIET, status);
}

Stream *stream_open_code(Vm *vm, const String *name, String **path)
{
    Stream *stream = stream_open(vm, name->bytes, "rb", STREAM_REPORT_ERRORS | STREAM_FOR_INCLUDE, NULL);

    if (stream) {
        const String *opened = stream_opened_path(stream) ? stream_opened_path(stream) : name;
        *path = string_intern(vm, opened->bytes, opened->length);
    }
    return stream;
}

/* A script's wrapper that states a size is held to it, as on PHP, and so need not say where the code ends. */
static String *read_code(Vm *vm, Stream *stream)
{
    if (!value_is_object(&stream->wrapper_data) || stream->read_filters)
        return stream_read_all(vm, stream, SIZE_MAX);
    struct stat status;
    bool has_size = stream_stat(vm, stream, &status) && status.st_size > 0;
    size_t size = has_size ? (size_t)status.st_size : SIZE_MAX;
    Buffer code = buffer_new(vm);
    for (ssize_t count = 1; count > 0 && code.length < size && !vm->exception;) {
        size_t wanted = size - code.length < STREAM_CHUNK_SIZE ? size - code.length : STREAM_CHUNK_SIZE;
        count = stream_read(vm, stream, buffer_reserve(&code, wanted), wanted);
        code.length += count > 0 ? count : 0;
    }
    return buffer_finish(&code);
}

String *stream_finish_code(Vm *vm, Stream *stream, bool is_wanted)
{
    String *source = is_wanted ? read_code(vm, stream) : NULL;

    stream_close(vm, stream);
    return source;
}
