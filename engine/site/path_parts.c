/* path_parts.c: the last name of a path, and what comes before it. */
#include "site/path_parts.h"

/* Steps back from `length` over slashes, or over anything else. */
static size_t skip_back(const char *path, size_t length, bool over_slashes)
{
    while (length && (path[length - 1] == '/') == over_slashes)
        length--;
    return length;
}

String *string_basename(Vm *vm, const String *path, const String *suffix)
{
    size_t end = skip_back(path->bytes, path->length, true), start = skip_back(path->bytes, end, false);

    if (suffix && suffix->length < end - start &&
        !memcmp(path->bytes + end - suffix->length, suffix->bytes, suffix->length))
        end -= suffix->length;
    return string_slice(vm, path, start, end - start);
}

String *string_ancestor(Vm *vm, const String *path, int64_t levels)
{
    size_t end = path->length;

    if (!end)
        return string_empty();
    for (; levels > 0 && end; levels--)
        end = skip_back(path->bytes, skip_back(path->bytes, skip_back(path->bytes, end, true), false), true);
    return end ? string_new(vm, path->bytes, end) : string_of_byte(path->bytes[0] == '/' ? '/' : '.');
}

String *string_dirname(Vm *vm, const String *path)
{
    return string_ancestor(vm, path, 1);
}
