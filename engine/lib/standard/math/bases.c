/* bases.c: numbers as text in other bases than ten. */
#include "lib/builtin.h"
#include <float.h>
#include <math.h>

#define LARGEST_BASE 36

static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

static bool is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static int digit_value(char byte)
{
    if (byte >= '0' && byte <= '9')
        return byte - '0';
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z' ? (byte | 0x20) - 'a' + 10 : LARGEST_BASE;
}

/* Returns an int, or a float where that would overflow. */
static Value parse_in_base(Vm *vm, const String *text, int base)
{
    const char *at = text->bytes, *end = at + text->length;
    while (at < end && is_space(*at))
        at++;
    while (at < end && is_space(end[-1]))
        end--;
    char prefix = base == 16 ? 'x' : base == 8 ? 'o' : base == 2 ? 'b' : '\0';
    if (end - at >= 2 && at[0] == '0' && (at[1] | 0x20) == prefix)
        at += 2;

    Value number = value_int(0);
    bool has_others = false;
    for (; at < end; at++) {
        int digit = digit_value(*at);
        if (digit >= base)
            has_others = true;
        else if (value_is_int(&number) && number.integer <= (INT64_MAX - digit) / base)
            number.integer = number.integer * base + digit;
        else
            number = value_float(value_to_float(vm, &number) * base + digit);
    }
    if (has_others)
        raise_deprecation(vm, "Invalid characters passed for attempted conversion, these have been ignored");
    return number;
}

ALWAYS_INLINE Value format_in_base(Vm *vm, uint64_t number, unsigned base)
{
    char text[64], *end = text + sizeof(text), *start = end;
    do
        *--start = digits[number % base];
    while (number /= base);
    return value_bytes(vm, start, end - start);
}

static Value format_float_in_base(Vm *vm, double number, int base)
{
    char text[DBL_MAX_EXP], *end = text + sizeof(text), *start = end;
    do {
        *--start = digits[(int)fmod(number, base)];
        number = floor(number / base);
    } while (number >= 1);
    return value_bytes(vm, start, end - start);
}

BUILTIN(bindec, "string $binary_string: int|float")
{
    return give(result, parse_in_base(vm, args[0].string, 2));
}

BUILTIN(decbin, "int $num: string")
{
    return give(result, format_in_base(vm, args[0].integer, 2));
}

BUILTIN(octdec, "string $octal_string: int|float")
{
    return give(result, parse_in_base(vm, args[0].string, 8));
}

BUILTIN(decoct, "int $num: string")
{
    return give(result, format_in_base(vm, args[0].integer, 8));
}

BUILTIN(hexdec, "string $hex_string: int|float")
{
    return give(result, parse_in_base(vm, args[0].string, 16));
}

BUILTIN(dechex, "int $num: string")
{
    return give(result, format_in_base(vm, args[0].integer, 16));
}

BUILTIN(base_convert, "string $num, int $from_base, int $to_base: string")
{
    for (uint32_t index = 1; index <= 2; index++)
        if (args[index].integer < 2 || args[index].integer > LARGEST_BASE)
            return throw_argument_value(vm, index + 1, "must be between 2 and 36 (inclusive)");
    Value number = parse_in_base(vm, args[0].string, (int)args[1].integer);
    int base = (int)args[2].integer;
    if (value_is_int(&number))
        return give(result, format_in_base(vm, number.integer, base));
    if (isinf(number.real))
        return throw_value_error(vm, "An infinite value cannot be converted to base %d", base);
    return give(result, format_float_in_base(vm, number.real, base));
}
