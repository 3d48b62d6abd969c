/* hex.c: bytes as hexadecimal digits, and back. */
#include "base/byte_block.h"
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

#define HALF_BLOCK_SIZE (BYTE_BLOCK_SIZE / 2)

/* Writes a block of digits for half a block of bytes. */
ALWAYS_INLINE void spell_half_block(char *to, const char *from)
{
    typedef uint64_t Halves __attribute__((vector_size(BYTE_BLOCK_SIZE)));
    uint64_t half;

    memcpy(&half, from, sizeof half);
    ByteBlock bytes = (ByteBlock)(Halves){half, 0};
    ByteBlock values =
        __builtin_shufflevector(bytes >> 4, bytes & 0xf, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    ByteBlock digits = values + '0' + ((ByteBlock)((BlockTest)values > 9) & ('a' - '0' - 10));
    memcpy(to, &digits, sizeof digits);
}

BUILTIN(bin2hex, "string $string: string")
{
    const char *from = args[0].string->bytes, *end = string_end(args[0].string);
    String *digits = string_new_product(vm, 2, args[0].string->length);
    char *to = digits->bytes;

    for (; end - from >= HALF_BLOCK_SIZE; from += HALF_BLOCK_SIZE, to += BYTE_BLOCK_SIZE)
        spell_half_block(to, from);
    for (; from < end; from++) {
        *to++ = "0123456789abcdef"[(uint8_t)*from >> 4];
        *to++ = "0123456789abcdef"[*from & 0xf];
    }
    return give(result, value_string(digits));
}

BUILTIN(hex2bin, "string $string: string|false")
{
    const String *digits = args[0].string;

    *result = value_bool(false);
    if (digits->length % 2)
        return builtin_warning(vm, "Hexadecimal input string must have an even length");

    String *string = string_allocate(vm, digits->length / 2);
    int faults = 0;
    for (size_t i = 0, length = string->length; i < length; i++) {
        int byte = ascii_try_hex_pair(digits->bytes + 2 * i);
        faults |= byte;
        string->bytes[i] = (char)byte;
    }
    if (faults >= 0)
        return give(result, value_string(string));
    string_release(vm, string);
    return builtin_warning(vm, "Input string must be hexadecimal string");
}
