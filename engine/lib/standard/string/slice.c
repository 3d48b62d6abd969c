/* slice.c: parts of a string, and single bytes. */
#include "base/words.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

BUILTIN(substr, "string $string, int $offset, ?int $length = null: string")
{
    return give(result, value_substring(vm, args[0].string, args[1].integer, length_or_all(&args[2])));
}

ALWAYS_INLINE bool trim(Vm *vm, const Value *args, bool from_left, bool from_right, Value *result)
{
    const String *string = args[0].string, *characters = args[1].string;

    if (argument_count(vm) == 1)
        return give(result, string_trim(vm, string, from_left, from_right));
    const char *start = string->bytes, *end = string_end(string);
    bool is_one = characters->length == 1;
    ByteSet set = is_one ? (ByteSet){0} : byte_set_of_ranges(vm, characters);
    while (from_left && start < end && (is_one ? *start == characters->bytes[0] : byte_set_has(&set, *start)))
        start++;
    while (from_right && start < end && (is_one ? end[-1] == characters->bytes[0] : byte_set_has(&set, end[-1])))
        end--;
    return give(result, value_part(vm, string, start, end));
}

#define TRIM_SIGNATURE "string $string, string $characters = \" \\n\\r\\t\\v\\x00\": string"

BUILTIN(trim, TRIM_SIGNATURE)
{
    return trim(vm, args, true, true, result);
}

BUILTIN(ltrim, TRIM_SIGNATURE)
{
    return trim(vm, args, true, false, result);
}

BUILTIN(rtrim, TRIM_SIGNATURE)
{
    return trim(vm, args, false, true, result);
}

BUILTIN_ALIAS(chop, "chop", rtrim, "", TRIM_SIGNATURE);

BUILTIN(strrev, "string $string: string")
{
    const String *string = args[0].string;
    String *reversed = string_allocate(vm, string->length);
    char *to = reversed->bytes;
    size_t left = string->length;

    for (uint64_t word; left >= sizeof word; left -= sizeof word) {
        word = __builtin_bswap64(load_word(string->bytes + left - sizeof word, sizeof word));
        to = mempcpy(to, &word, sizeof word);
    }
    while (left)
        *to++ = string->bytes[--left];
    return give(result, value_string(reversed));
}

BUILTIN(ord, "string $character: int")
{
    const String *string = args[0].string;

    value_store(result, value_int((uint8_t)string->bytes[0]));
    if (LIKELY(string->length == 1))
        return true;
    if (!string->length)
        return builtin_error(vm, E_DEPRECATED, "Providing an empty string is deprecated");
    return builtin_error(vm, E_DEPRECATED,
                         "Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead");
}

BUILTIN(chr, "int $codepoint: string")
{
    value_store(result, value_byte((uint8_t)args[0].integer));
    return LIKELY((uint64_t)args[0].integer < 256) ||
           builtin_error(vm, E_DEPRECATED,
                         "Providing a value not in-between 0 and 255 is deprecated, this is because a byte value must "
                         "be in the [0, 255] interval. The value used will be constrained using %% 256");
}
