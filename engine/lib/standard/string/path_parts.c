/* path_parts.c: basename(), dirname() and pathinfo(). */
#include "site/path_parts.h"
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

BUILTIN(basename, "string $path, string $suffix = \"\": string")
{
    return give(result, value_string(string_basename(vm, args[0].string, args[1].string)));
}

BUILTIN(dirname, "string $path, int $levels = 1: string")
{
    if (args[1].integer < 1)
        return throw_argument_value(vm, 2, "must be greater than or equal to 1");
    return give(result, value_string(string_ancestor(vm, args[0].string, args[1].integer)));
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
