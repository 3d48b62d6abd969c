/* hex.c: bytes as hexadecimal digits, and back. */
#include "lib/builtin.h"
#include "lib/standard/string/bytes.h"

BUILTIN(bin2hex, "string $string: string")
{
    const String *string = args[0].string;
    String *digits = string_new_product(vm, 2, string->length);

    for (size_t i = 0, length = string->length; i < length; i++) {
        uint8_t byte = (uint8_t)string->bytes[i];
        digits->bytes[2 * i] = "0123456789abcdef"[byte >> 4];
        digits->bytes[2 * i + 1] = "0123456789abcdef"[byte & 0xf];
    }
    return give(result, value_string(digits));
}

BUILTIN(hex2bin, "string $string: string|false")
{
    const String *digits = args[0].string;

    *result = value_bool(false);
    if (digits->length % 2)
        return builtin_warning(vm, "Hexadecimal input string must have an even length");
    if (strspn(digits->bytes, "0123456789abcdefABCDEF") != digits->length)
        return builtin_warning(vm, "Input string must be hexadecimal string");

    String *string = string_allocate(vm, digits->length / 2);
    for (size_t i = 0; i < string->length; i++)
        string->bytes[i] = (char)ascii_hex_pair(digits->bytes + 2 * i);
    return give(result, value_string(string));
}
