/* user_ini.c: files that exist are read for each request, so an edit shows at once. Only that a folder has none above
 * it is remembered, for user_ini.cache_ttl: most have none, and their requests then make no system call. */
#include "site/user_ini.h"
#include "site/configuration.h"
#include "site/ini.h"
#include "site/paths.h"
#include "value/upcalls.h"
#include <stdlib.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LARGEST_FILE = 64 * 1024,
    ABSENCE_COUNT = 64,
};

SETTING(user_ini_filename, "user_ini.filename", ".user.ini", SETTING_SYSTEM, NULL);
SETTING(user_ini_cache_ttl, "user_ini.cache_ttl", "1", SETTING_SYSTEM, NULL);

typedef struct Absence {
    uint64_t key;
    apr_time_t checked;
} Absence;

typedef struct Absences {
    Absence by_key[ABSENCE_COUNT];
} Absences;

VM_STATE(Absences, absences_of)

typedef struct Reader {
    IniReader ini;
    Vm *vm;
} Reader;

static void read_section(UNUSED IniReader *ini, UNUSED Buffer *name)
{
}

static void read_entry(IniReader *ini, IniEntry *entry)
{
    Vm *vm = CONTAINER_OF(ini, Reader, ini)->vm;
    const Setting *setting =
        configuration_find(vm->engine->configuration, buffer_text(&entry->name), entry->name.length);

    if (!setting || entry->has_offset)
        return;
    String *value = string_from_text(vm, buffer_text(&entry->value));
    setting_change_for_folder(vm, setting, value);
    string_release(vm, value);
}

static bool read_constant(UNUSED IniReader *ini, const char *name, Buffer *text)
{
    return builtin_constant_text(name, text);
}

static bool read_variable(IniReader *ini, const char *name, Buffer *text)
{
    Vm *vm = CONTAINER_OF(ini, Reader, ini)->vm;
    const Setting *setting = configuration_find(vm->engine->configuration, name, strlen(name));
    const char *value = setting ? setting_string(vm, setting)->bytes : getenv(name);

    if (value)
        buffer_append_text(text, value);
    return value;
}

static void apply_text(Vm *vm, const char *path, const char *text, size_t length)
{
    Reader reader = {.ini = {.heap = &vm->heap,
                             .section = read_section,
                             .entry = read_entry,
                             .constant = read_constant,
                             .variable = read_variable},
                     .vm = vm};

    if (length > LARGEST_FILE)
        raise_warning(vm, "%s is ignored, as it is larger than %d bytes", path, LARGEST_FILE);
    else if (!ini_read(&reader.ini, text, length))
        raise_warning(vm, "%s in %s on line %d", reader.ini.error, path, reader.ini.line);
}

/* Returns whether there is such a file, for any site. */
static bool apply_file(Vm *vm, const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return false;
    int file = S_ISREG(status.st_mode) && gateway_allows_quietly(vm, path) ? gateway_open(vm, path, O_RDONLY, 0) : -1;
    if (file < 0)
        return true;
    size_t size = status.st_size > LARGEST_FILE ? LARGEST_FILE + 1 : (size_t)status.st_size + 1;
    char *text = vm_allocate(vm, size);
    ssize_t length = read(file, text, size);
    descriptor_close(vm, file);
    if (length > 0)
        apply_text(vm, path, text, (size_t)length);
    vm_free(vm, text, size);
    return true;
}

static NOINLINE bool apply_files(Vm *vm, const char *script, const char *first_slash, const String *name)
{
    bool has_any = false;
    Path path;

    for (const char *slash = first_slash; slash; slash = strchr(slash + 1, '/')) {
        path.length = 0;
        if (path_append(&path, script, (size_t)(slash + 1 - script)) && path_append(&path, name->bytes, name->length))
            has_any |= apply_file(vm, path.text);
    }
    return has_any;
}

void user_ini_apply(Vm *vm, const char *document_root, const char *script, apr_time_t now)
{
    const String *name = setting_string(vm, &setting_user_ini_filename);
    const char *last_slash = strrchr(script, '/');
    size_t root_length = strlen(document_root);

    if (!name->length || !last_slash)
        return;
    root_length -= root_length && document_root[root_length - 1] == '/';
    bool is_inside = strncmp(script, document_root, root_length) == 0 && script[root_length] == '/';
    const char *first_slash = is_inside ? script + root_length : last_slash;
    uint64_t key = XXH3_64bits_withSeed(script, (size_t)(last_slash - script),
                                        (uint64_t)string_hash(name) << 32 | (uint64_t)(first_slash - script));
    Absence *absence = &absences_of(vm)->by_key[key % ABSENCE_COUNT];

    if (LIKELY(absence->key == key && now >= absence->checked &&
               apr_time_sec(now - absence->checked) < setting_int(vm, &setting_user_ini_cache_ttl)))
        return;
    if (!apply_files(vm, script, first_slash, name))
        *absence = (Absence){key, now};
}
