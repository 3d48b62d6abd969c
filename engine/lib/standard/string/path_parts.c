/* path_parts.c: basename(), dirname() and pathinfo(). */
#include "lib/standard/string/path_parts.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

typedef enum PathPart {
    PART_DIRECTORY = 1,
    PART_BASE = 2,
    PART_EXTENSION = 4,
    PART_STEM = 8,
    PART_ALL = 15,
} PathPart;

CONSTANT_INT(PATHINFO_DIRNAME, PART_DIRECTORY);
CONSTANT_INT(PATHINFO_BASENAME, PART_BASE);
CONSTANT_INT(PATHINFO_EXTENSION, PART_EXTENSION);
CONSTANT_INT(PATHINFO_FILENAME, PART_STEM);
CONSTANT_INT(PATHINFO_ALL, PART_ALL);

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
    return value_part(vm, path, path->bytes + start, path->bytes + end).string;
}

static String *ancestor(Vm *vm, const String *path, int64_t levels)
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
    return ancestor(vm, path, 1);
}

BUILTIN(basename, "string $path, string $suffix = \"\": string")
{
    return give(result, value_string(string_basename(vm, args[0].string, args[1].string)));
}

BUILTIN(dirname, "string $path, int $levels = 1: string")
{
    if (args[1].integer < 1)
        return throw_argument_value(vm, 2, "must be greater than or equal to 1");
    return give(result, value_string(ancestor(vm, args[0].string, args[1].integer)));
}

BUILTIN(pathinfo, "string $path, int $flags = PATHINFO_ALL: array|string")
{
    const String *path = args[0].string;
    int64_t parts = args[1].integer;
    String *base = string_basename(vm, path, NULL);
    const char *dot = memrchr(base->bytes, '.', base->length);
    Array *info = array_new_hash(vm, 4);

    if (parts & PART_DIRECTORY && path->length)
        array_add_new(vm, &info, array_key_name(LITERAL("dirname")), value_string(string_dirname(vm, path)));
    if (parts & PART_BASE)
        array_add_new(vm, &info, array_key_name(LITERAL("basename")), value_string(string_retain(base)));
    if (parts & PART_EXTENSION && dot)
        array_add_new(vm, &info, array_key_name(LITERAL("extension")), value_part(vm, base, dot + 1, string_end(base)));
    if (parts & PART_STEM)
        array_add_new(vm, &info, array_key_name(LITERAL("filename")),
                      value_part(vm, base, base->bytes, dot ? dot : string_end(base)));
    string_release(vm, base);
    if (parts == PART_ALL)
        return give(result, value_array(info));
    *result = info->count ? value_retain(array_value_at(info, 0)) : value_string(string_empty());
    array_release(vm, info);
    return true;
}
