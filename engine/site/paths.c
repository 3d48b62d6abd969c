/* paths.c: the request's working directory, and real paths. */
#include "site/paths.h"
#include "base/byte_block.h"
#include "site/engine.h"
#include "site/last_status.h"
#include "site/linkless.h"
#include "value/array.h"
#include <errno.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40, /* as the kernel allows */
    MOST_KNOWN_DIRECTORIES = 4096,
};

typedef struct Paths {
    String *directory;
    Array *known_directories; /* real paths by absolute path; the root's is empty */
} Paths;

REQUEST_STATE(Paths, paths)

typedef struct Walk {
    Vm *vm;
    Path *real; /* so far; empty for the root */
    uint32_t how;
    int links;
    bool found_missing;
    bool has_status; /* `status` is that of `real` */
    struct stat status;
} Walk;

static bool fail(int error)
{
    errno = error;
    return false;
}

static void path_cut(Path *path, size_t length)
{
    path->length = length;
    path->text[length] = '\0';
}

bool path_append(Path *path, const char *bytes, size_t length)
{
    if (length >= sizeof path->text - path->length)
        return fail(ENAMETOOLONG);
    memcpy(path->text + path->length, bytes, length);
    path_cut(path, path->length + length);
    return true;
}

static void path_drop_last(Path *path)
{
    const char *slash = memrchr(path->text, '/', path->length);
    path_cut(path, slash ? (size_t)(slash - path->text) : 0);
}

static bool is_dots(const char *name, size_t length)
{
    return name[0] == '.' && (length == 1 || (length == 2 && name[1] == '.'));
}

bool path_anchor(Vm *vm, const char *path, Path *anchored)
{
    anchored->length = 0;
    if (!*path)
        return fail(ENOENT);
    if (*path != '/') {
        const char *directory = gateway_directory(vm);
        if (!path_append(anchored, directory, strlen(directory)) || (directory[1] && !path_append(anchored, "/", 1)))
            return false;
    }
    return path_append(anchored, path, strlen(path));
}

/* Returns the first slash whose name is empty or starts with a dot, or `end`, where the text has its NUL. */
static const char *find_odd_name(const char *at, const char *end)
{
    for (; end - at >= BYTE_BLOCK_SIZE; at += BYTE_BLOCK_SIZE) {
        ByteBlock next = block_at(at + 1);
        uint32_t bits = block_bits((block_at(at) == '/') & ((next == '/') | (next == '.') | (next == 0)));
        if (bits)
            return at + __builtin_ctz(bits);
    }
    while (at < end && (at[0] != '/' || (at[1] != '/' && at[1] != '.' && at[1])))
        at++;
    return at;
}

bool gateway_absolute_path(Vm *vm, const char *path, Path *absolute)
{
    if (!path_anchor(vm, path, absolute))
        return false;
    const char *slash = absolute->text, *end = slash + absolute->length;
    for (absolute->length = 0; slash < end;) {
        const char *next = find_odd_name(slash, end);
        bool is_odd = next == slash;
        size_t length = (size_t)((is_odd ? strchrnul(slash + 1, '/') : next) - slash - 1);
        if (!is_odd || (length && !is_dots(slash + 1, length))) {
            if (slash != absolute->text + absolute->length)
                memmove(absolute->text + absolute->length, slash, length + 1);
            absolute->length += length + 1;
        } else if (length == 2) {
            path_drop_last(absolute);
        }
        slash += length + 1;
    }
    path_cut(absolute, absolute->length);
    return absolute->length || path_append(absolute, "/", 1);
}

/* Replaces `real` by the real path of a directory, if that is known. */
static bool recall_directory(Vm *vm, const char *path, size_t length, Path *real)
{
    const Array *known = paths(vm)->known_directories;
    const Value *found = known ? array_find_bytes(known, path, length) : NULL;
    if (!found)
        return false;
    real->length = 0;
    return path_append(real, found->string->bytes, found->string->length);
}

static void remember_directory(Vm *vm, const char *path, size_t length, const Path *real)
{
    Paths *state = paths(vm);
    if (state->known_directories && state->known_directories->count >= MOST_KNOWN_DIRECTORIES)
        gateway_forget_paths(vm);
    if (!state->known_directories)
        state->known_directories = array_new_hash(vm, 16);
    String *key = string_new(vm, path, length);
    Value value = path == real->text ? value_string(string_retain(key)) : value_bytes(vm, real->text, real->length);
    array_set(vm, &state->known_directories, array_key_name(key), value);
    string_release(vm, key);
}

void path_note_directory(Vm *vm, const char *path)
{
    const char *last = path[0] == '/' ? strrchr(path, '/') : NULL;
    Path real;

    if (last && last[1] && last[1] != '.' && recall_directory(vm, path, (size_t)(last - path), &real) &&
        path_append(&real, last, strlen(last)))
        remember_directory(vm, real.text, real.length, &real);
}

void gateway_forget_paths(Vm *vm)
{
    Paths *state = paths(vm);
    if (state->known_directories)
        array_release(vm, state->known_directories);
    state->known_directories = NULL;
    vm->io_count++;
    linkless_forget(vm);
}

static bool walk_names(Walk *walk, const char *names, const char *end, bool ends_in_directory);

static bool walk_missing(Walk *walk, int error)
{
    walk->found_missing = true;
    return walk->how & RESOLVE_ALLOW_MISSING || fail(error);
}

static bool walk_link(Walk *walk, bool needs_directory)
{
    if (++walk->links > MOST_LINKS)
        return fail(ELOOP);
    /* On the heap, or a chain of links would fill a fiber's stack. */
    char *target = vm_allocate(walk->vm, PATH_MAX);
    ssize_t length = RETRY_IF_STALE(readlink(walk->real->text, target, PATH_MAX));
    bool is_done = length > 0;
    if (is_done) {
        path_drop_last(walk->real);
        if (target[0] == '/')
            path_cut(walk->real, 0);
        walk->has_status = false;
        is_done = walk_names(walk, target, target + length, needs_directory);
    }
    int error = errno;
    vm_free(walk->vm, target, PATH_MAX);
    return is_done || fail(error);
}

static bool walk_name(Walk *walk, const char *name, size_t length, bool needs_directory)
{
    Path *real = walk->real;
    walk->has_status = false;
    if (is_dots(name, length)) {
        if (length == 2)
            path_drop_last(real);
        return true;
    }
    if (!path_append(real, "/", 1) || !path_append(real, name, length))
        return false;
    if (needs_directory ? recall_directory(walk->vm, real->text, real->length, real) : walk->how & RESOLVE_KEEP_LAST)
        return true;
    const struct stat *known = needs_directory ? NULL : last_status_find(walk->vm, real->text);
    if (known)
        walk->status = *known;
    else if (RETRY_IF_STALE(lstat(real->text, &walk->status)) != 0)
        return walk_missing(walk, errno);
    if (S_ISLNK(walk->status.st_mode))
        return walk_link(walk, needs_directory);
    walk->has_status = true;
    if (!needs_directory)
        return true;
    if (!S_ISDIR(walk->status.st_mode))
        return walk_missing(walk, ENOTDIR);
    remember_directory(walk->vm, real->text, real->length, real);
    return true;
}

static bool walk_names(Walk *walk, const char *names, const char *end, bool ends_in_directory)
{
    while (names < end) {
        const char *slash = memchr(names, '/', end - names);
        size_t length = (slash ? slash : end) - names;
        if (length && !walk_name(walk, names, length, slash || ends_in_directory))
            return false;
        names += length + 1;
    }
    return true;
}

bool path_resolve(Vm *vm, const char *path, uint32_t how, Path *real, struct stat *status)
{
    Path anchored;
    if (!path_anchor(vm, path, &anchored))
        return false;
    const char *last = strrchr(anchored.text, '/');
    size_t directory_length = last - anchored.text;
    Walk walk = {.vm = vm, .real = real, .how = how};

    path_cut(real, 0);
    if (!recall_directory(vm, anchored.text, directory_length, real)) {
        if (!walk_names(&walk, anchored.text, last, true))
            return false;
        if (!walk.found_missing && (real->length != directory_length || walk.links))
            remember_directory(vm, anchored.text, directory_length, real);
    }
    if (!walk_names(&walk, last, anchored.text + anchored.length, false))
        return false;
    if (!real->length)
        path_append(real, "/", 1);
    if (!walk.has_status && how == RESOLVE_EXISTING && RETRY_IF_STALE(lstat(real->text, &walk.status)) != 0)
        return false;
    if (status)
        *status = walk.status;
    return true;
}

bool gateway_real_path(Vm *vm, const char *path, Path *real, struct stat *status)
{
    return path_resolve(vm, path, RESOLVE_EXISTING, real, status);
}

bool gateway_real_folder_path(Vm *vm, const char *path, Path *real)
{
    return path_resolve(vm, path, RESOLVE_KEEP_LAST, real, NULL);
}

const char *gateway_directory(Vm *vm)
{
    Paths *state = paths(vm);
    if (!state->directory) {
        const char *first = request_first_directory(vm);
        Path real;
        /* With a slash at its end, the directory itself is remembered and needs no second look. */
        String *folder = string_format(vm, "%s/", first[0] == '/' ? first : "");
        bool is_resolved = path_resolve(vm, folder->bytes, RESOLVE_ALLOW_MISSING, &real, NULL);
        state->directory = string_from_text(vm, is_resolved ? real.text : folder->bytes);
        string_release(vm, folder);
    }
    return state->directory->bytes;
}

bool gateway_change_directory(Vm *vm, const char *path)
{
    Path real;
    struct stat status;
    if (!gateway_allows(vm, path) || !gateway_real_path(vm, path, &real, &status))
        return false;
    if (!S_ISDIR(status.st_mode))
        return fail(ENOTDIR);
    if (access(real.text, X_OK) != 0)
        return false;
    String *old = paths(vm)->directory;
    vm->io_count++;
    paths(vm)->directory = string_new(vm, real.text, real.length);
    if (old)
        string_release(vm, old);
    return true;
}
