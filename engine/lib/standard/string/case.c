/* case.c: changing the case of ASCII letters. */
#include "base/byte_block.h"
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

/* Raises each letter after white space, as far as whole blocks reach. Returns the offset of the last byte done. */
static size_t raise_after_spaces(char *to, const char *from, size_t length)
{
    size_t done = 0;

    for (; done + BYTE_BLOCK_SIZE < length; done += BYTE_BLOCK_SIZE) {
        ByteBlock before = block_at(from + done), block = block_at(from + done + 1);
        block ^= (ByteBlock)(((before == ' ') | (before - '\t' < 5)) & (block - 'a' < 26)) & ('a' ^ 'A');
        memcpy(to + done + 1, &block, sizeof block);
    }
    return done;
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
    if (argument_count(vm) == 1)
        at += raise_after_spaces(at, string->bytes, string->length);
    for (const char *last = string_end(changed) - 1; at < last; at++)
        if (UNLIKELY(byte_set_has(&separators, *at)))
            at[1] = ascii_upper(at[1]);
    return give(result, value_string(changed));
}
