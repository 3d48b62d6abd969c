/* glob.c: paths that match a pattern, and glob:// URLs. The C library's glob() knows neither the request's directory
 * nor its confinement, time and memory. */
#include "request/streams/directory.h"
#include "site/gateway.h"
#include "site/path_parts.h"
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

typedef struct Search {
    Vm *vm;
    uint32_t options;
    Array *found;
    Buffer path; /* what has matched so far */
} Search;

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const Value *)left)->string->bytes, ((const Value *)right)->string->bytes);
}

static int compare_paths_backwards(const void *left, const void *right)
{
    return compare_paths(right, left); // NOLINT(readability-suspicious-call-argument)
}

void paths_sort(Array *list, uint32_t first, bool descending)
{
    if (list->count > first)
        qsort(list->values + first, list->count - first, sizeof(Value),
              descending ? compare_paths_backwards : compare_paths);
}

static bool is_escape(const Search *search, const char *at)
{
    return at[0] == '\\' && at[1] && !(search->options & MATCH_NO_ESCAPE);
}

static void add_match(Search *search, bool is_known_to_exist)
{
    Vm *vm = search->vm;
    const char *path = buffer_text(&search->path);
    struct stat status;
    if (!gateway_allows_quietly(vm, path))
        return;
    if (!is_known_to_exist && !gateway_stat(vm, path, AT_SYMLINK_NOFOLLOW, &status))
        return;
    bool is_directory = search->options & (MATCH_MARK | MATCH_ONLY_DIRECTORIES) && gateway_stat(vm, path, 0, &status) &&
                        S_ISDIR(status.st_mode);
    if (search->options & MATCH_ONLY_DIRECTORIES && !is_directory)
        return;
    if (search->options & MATCH_MARK && is_directory && path[search->path.length - 1] != '/')
        buffer_append_byte(&search->path, '/');
    array_push(vm, search->found, value_bytes(vm, search->path.bytes, search->path.length));
}

static bool match_rest(Search *search, const char *pattern, bool is_known_to_exist);

/* Matches the names in the directory so far against the first `length` bytes of `pattern`. */
static bool match_entries(Search *search, const char *pattern, size_t length)
{
    Vm *vm = search->vm;
    size_t base = search->path.length;
    Errand errand = {.path = base ? buffer_text(&search->path) : "."};
    if (!gateway_allows_quietly(vm, errand.path))
        return true;
    Stream *directory = directory_open(vm, &errand);
    if (!directory)
        return !(search->options & MATCH_STOP_AT_ERROR) || errno == ENOENT || errno == ENOTDIR;

    String *segment = string_new(vm, pattern, length);
    int flags = FNM_PERIOD | (search->options & MATCH_NO_ESCAPE ? FNM_NOESCAPE : 0);
    bool goes_on = true;
    for (String *name; goes_on && (name = stream_read_entry(vm, directory)); string_release(vm, name)) {
        if (fnmatch(segment->bytes, name->bytes, flags) != 0)
            continue;
        search->path.length = base;
        buffer_append_string(&search->path, name);
        goes_on = match_rest(search, pattern + length, true);
    }
    string_release(vm, segment);
    stream_close(vm, directory);
    return goes_on;
}

static bool match_rest(Search *search, const char *pattern, bool is_known_to_exist)
{
    if (!vm_check_stack(search->vm))
        return false;
    vm_check_time(search->vm);
    while (*pattern) {
        is_known_to_exist = false;
        size_t length = *pattern == '/' ? 1 : strcspn(pattern, "/"), start = search->path.length;
        for (size_t i = 0; i < length; i++) {
            if (is_escape(search, pattern + i)) {
                if (++i == length)
                    break;
            } else if (strchr("*?[", pattern[i])) {
                search->path.length = start;
                return match_entries(search, pattern, length);
            }
            buffer_append_byte(&search->path, pattern[i]);
        }
        pattern += length;
    }
    add_match(search, is_known_to_exist);
    return true;
}

/* Returns the first of `stops` that is not escaped or inside braces, or NULL. */
static const char *find_outside_braces(const Search *search, const char *at, const char *stops)
{
    for (int depth = 0; *at; at++) {
        if (is_escape(search, at))
            at++;
        else if (!depth && strchr(stops, *at))
            return at;
        else if (*at == '{' || (*at == '}' && depth))
            depth += *at == '{' ? 1 : -1;
    }
    return NULL;
}

static bool match_pattern(Search *search, const char *pattern)
{
    const char *opening = search->options & MATCH_BRACES ? find_outside_braces(search, pattern, "{") : NULL;
    const char *closing = opening ? find_outside_braces(search, opening + 1, "}") : NULL;
    if (!closing || closing == opening + 1) {
        uint32_t first = search->found->count;
        search->path.length = 0;
        bool is_done = match_rest(search, pattern, false);
        if (!(search->options & MATCH_UNSORTED))
            paths_sort(search->found, first, false);
        return is_done;
    }
    bool goes_on = vm_check_stack(search->vm);
    for (const char *choice = opening + 1, *end; goes_on && choice <= closing; choice = end + 1) {
        end = find_outside_braces(search, choice, ",}");
        String *chosen = string_format(search->vm, "%.*s%.*s%s", (int)(opening - pattern), pattern, (int)(end - choice),
                                       choice, closing + 1);
        goes_on = match_pattern(search, chosen->bytes);
        string_release(search->vm, chosen);
    }
    return goes_on;
}

Array *paths_match(Vm *vm, const char *pattern, uint32_t options)
{
    Search search = {vm, options, array_new(vm, 0), buffer_new(vm)};
    bool is_done = match_pattern(&search, pattern);
    buffer_free(&search.path);
    if (!is_done) {
        array_release(vm, search.found);
        return NULL;
    }
    if (!search.found->count && options & MATCH_OR_PATTERN && !(options & MATCH_ONLY_DIRECTORIES))
        array_push(vm, search.found, value_text(vm, pattern));
    return search.found;
}

typedef struct GlobStream {
    Stream stream;
    Array *paths;
    uint32_t position;
} GlobStream;

#define SELF(stream) ((GlobStream *)(stream))

static String *read_match(Vm *vm, Stream *stream)
{
    GlobStream *self = SELF(stream);
    stream->at_end = self->position == self->paths->count;
    return stream->at_end ? NULL : string_basename(vm, self->paths->values[self->position++].string, NULL);
}

static bool rewind_matches(UNUSED Vm *vm, Stream *stream, UNUSED int64_t offset, UNUSED int whence)
{
    SELF(stream)->position = 0;
    return true;
}

static void close_matches(Vm *vm, Stream *stream)
{
    array_release(vm, SELF(stream)->paths);
}

static const StreamMethods glob_methods = {.name = "glob",
                                           .size = sizeof(GlobStream),
                                           .seek = rewind_matches,
                                           .close = close_matches,
                                           .read_entry = read_match};

const Array *glob_stream_paths(const Stream *stream, uint32_t *position)
{
    if (stream->methods != &glob_methods || stream->flags & STREAM_IS_CLOSED)
        return NULL;
    *position = SELF(stream)->position;
    return SELF(stream)->paths;
}

static Stream *open_matches(Vm *vm, Errand *errand)
{
    Array *paths = paths_match(vm, errand->path + strlen("glob://"), 0);
    if (!paths)
        return NULL;
    Stream *stream = stream_new(vm, &glob_methods, "r");
    SELF(stream)->paths = paths;
    return stream;
}

STREAM_WRAPPER(glob, .scheme = "glob", .label = "glob", .open_directory = open_matches);
