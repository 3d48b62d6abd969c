/* case.c: changing the case of ASCII letters. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

BUILTIN(strtolower, "string $string: string")
{
    return give(result, value_string(string_to_lower(vm, args[0].string)));
}

BUILTIN(strtoupper, "string $string: string")
{
    return give(result, value_string(string_to_upper(vm, args[0].string)));
}

static bool give_with_first_byte(Vm *vm, const String *string, char first, Value *result)
{
    if (string->bytes[0] == first)
        return give_same(result, string);

    String *changed = string_allocate(vm, string->length);
    memcpy(changed->bytes, string->bytes, string->length);
    changed->bytes[0] = first;
    return give(result, value_string(changed));
}

BUILTIN(ucfirst, "string $string: string")
{
    return give_with_first_byte(vm, args[0].string, ascii_upper(args[0].string->bytes[0]), result);
}

BUILTIN(lcfirst, "string $string: string")
{
    return give_with_first_byte(vm, args[0].string, ascii_lower(args[0].string->bytes[0]), result);
}

BUILTIN(ucwords, "string $string, string $separators = \" \\t\\r\\n\\f\\v\": string")
{
    const String *string = args[0].string;

    if (!string->length)
        return give_same(result, string);
    ByteSet separators = argument_count(vm) > 1 ? byte_set_of_ranges(vm, args[1].string)
                                                : (ByteSet){{UINT64_C(1) << ' ' | UINT64_C(0x1f) << '\t'}};
    String *changed = string_allocate(vm, string->length);
    char *at = memcpy(changed->bytes, string->bytes, string->length);
    *at = ascii_upper(*at);
    for (const char *last = at + string->length - 1; at < last; at++)
        if (UNLIKELY(byte_set_has(&separators, *at)))
            at[1] = ascii_upper(at[1]);
    return give(result, value_string(changed));
}
