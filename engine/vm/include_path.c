/* include_path.c: the search along include_path. */
#include "vm/include_path.h"
#include "site/gateway.h"
#include "value/upcalls.h"
#include "vm/stream_upcalls.h"

static bool is_not_empty(UNUSED Vm *vm, const String *value, UNUSED bool at_run_time)
{
    return value->length > 0;
}

SETTING(include_path, "include_path", ".:/usr/share/php", SETTING_ALL, is_not_empty);

static const char *without_file_scheme(const char *path)
{
    static const char scheme[] = "file://";
    return strncasecmp(path, scheme, strlen(scheme)) == 0 && path[strlen(scheme)] == '/' ? path + strlen(scheme) : path;
}

typedef struct Search {
    const char *name;
    bool trusts_loaded;
    struct stat *status;
} Search;

static String *find_plain(Vm *vm, const char *path, const Search *search)
{
    Path real;

    if (search->trusts_loaded) {
        if (!gateway_real_folder_path(vm, path, &real))
            return NULL;
        if (array_find_bytes(included_files(vm), real.text, real.length))
            return string_intern(vm, real.text, real.length);
    }
    return gateway_real_path(vm, path, &real, search->status) ? string_intern(vm, real.text, real.length) : NULL;
}

static String *find_in(Vm *vm, const char *folder, size_t length, const Search *search)
{
    char path[PATH_MAX];
    if (length + 1 + strlen(search->name) >= sizeof path)
        return NULL;
    stpcpy(stpcpy(mempcpy(path, folder, length), "/"), search->name);
    if (!stream_scheme_length(without_file_scheme(path)))
        return find_plain(vm, without_file_scheme(path), search);
    return stream_stat_path(vm, path, search->status) ? string_intern(vm, path, strlen(path)) : NULL;
}

/* The colon of a wrapper's scheme does not end an entry. */
static size_t entry_length(const char *entry)
{
    size_t scheme = stream_scheme_length(entry);
    size_t skipped = scheme && strncmp(entry, "..:", 3) != 0 ? scheme + 1 : 0;
    return skipped + strcspn(entry + skipped, ":");
}

static String *find(Vm *vm, const Search *search)
{
    const char *name = search->name;

    if (name[0] == '/' || strncmp(name, "./", 2) == 0 || strncmp(name, "../", 3) == 0)
        return find_plain(vm, name, search);
    if (stream_scheme_length(name))
        return without_file_scheme(name) == name ? NULL : find_plain(vm, without_file_scheme(name), search);

    /* A script's wrapper may change the setting. */
    String *folders = string_retain(setting_string(vm, &setting_include_path)), *found = NULL;
    for (const char *entry = folders->bytes; *entry && !found && !vm->exception; entry += *entry == ':') {
        size_t length = entry_length(entry);
        found = find_in(vm, entry, length, search);
        entry += length;
    }
    string_release(vm, folders);
    if (found || vm->exception)
        return found;

    const String *script = vm_location(vm).path;
    const char *slash = script ? strrchr(script->bytes, '/') : NULL;
    return slash ? find_in(vm, script->bytes, (size_t)(slash - script->bytes), search) : NULL;
}

String *include_path_resolve(Vm *vm, const char *name, struct stat *status)
{
    return find(vm, &(Search){name, false, status});
}

String *include_path_resolve_once(Vm *vm, const char *name, struct stat *status)
{
    return find(vm, &(Search){name, true, status});
}
