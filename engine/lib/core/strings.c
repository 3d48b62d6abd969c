/* strings.c: the string functions that belong to the language's core: length and plain comparison. */
#include "lib/builtin.h"

/* Gives the difference of the first bytes that differ, as PHP does, or else -1, 0 or 1 by length. */
static int compare_prefixes(const Value *args, size_t limit, bool ignores_case)
{
    const String *left = args[0].string, *right = args[1].string;
    size_t left_length = left->length < limit ? left->length : limit;
    size_t right_length = right->length < limit ? right->length : limit;

    return ignores_case ? bytes_compare_ignoring_case(left->bytes, left_length, right->bytes, right_length)
                        : bytes_compare(left->bytes, left_length, right->bytes, right_length);
}

static bool compare_limited(Vm *vm, const Value *args, bool ignores_case, Value *result)
{
    if (args[2].integer < 0)
        return throw_argument_value(vm, 3, "must be greater than or equal to 0");
    return give(result, value_int(compare_prefixes(args, (size_t)args[2].integer, ignores_case)));
}

BUILTIN(strlen, "string $string: int")
{
    return give(result, value_int((int64_t)args[0].string->length));
}

BUILTIN(strcmp, "string $string1, string $string2: int")
{
    return give(result, value_int(compare_prefixes(args, SIZE_MAX, false)));
}

BUILTIN(strcasecmp, "string $string1, string $string2: int")
{
    return give(result, value_int(compare_prefixes(args, SIZE_MAX, true)));
}

BUILTIN(strncmp, "string $string1, string $string2, int $length: int")
{
    return compare_limited(vm, args, false, result);
}

BUILTIN(strncasecmp, "string $string1, string $string2, int $length: int")
{
    return compare_limited(vm, args, true, result);
}
