/* decimal.c: signs and decimal points, on top of whole numbers. */
#include "lib/bcmath/decimal.h"
#include "base/ascii.h"
#include "base/byte_block.h"

static inline const char *skip_digits(const String *text, const char *at)
{
    const char *end = text->bytes + text->length;

    if (text->length < BYTE_BLOCK_SIZE)
        return ascii_skip_digits(at);
    for (; at < end; at += BYTE_BLOCK_SIZE) {
        size_t overhang = block_overhang(at, end);
        uint32_t others = block_bits(block_at(at - overhang) - '0' > 9) >> overhang;
        if (others)
            return at + __builtin_ctz(others);
    }
    return end;
}

bool decimal_parse(Calculation *calculation, const String *text, Decimal *number)
{
    const char *start = text->bytes + (text->bytes[0] == '-' || text->bytes[0] == '+');
    const char *point = skip_digits(text, start), *fraction = point + (*point == '.');
    const char *end = skip_digits(text, fraction);

    if (*end)
        return false;
    while (end > fraction && end[-1] == '0')
        end--;
    *number = (Decimal){natural_parse(calculation, start, point, end), end - fraction, text->bytes[0] == '-'};
    return true;
}

String *decimal_format(Calculation *calculation, Decimal number, int64_t scale)
{
    Buffer text = buffer_new(calculation->vm);
    size_t fraction = (size_t)scale;

    number = decimal_rescale(calculation, number, scale);
    if (decimal_sign(number) < 0)
        buffer_append_byte(&text, '-');
    natural_append(&text, number.magnitude, fraction + 1);
    if (fraction) {
        char *point = buffer_reserve(&text, 1) - fraction;
        memmove(point + 1, point, fraction);
        *point = '.';
        text.length++;
    }
    return buffer_finish(&text);
}

Decimal decimal_rescale(Calculation *calculation, Decimal number, int64_t scale)
{
    if (scale == number.scale)
        return number;
    return (Decimal){natural_shift(calculation, number.magnitude, scale - number.scale), scale, number.is_negative};
}

int decimal_compare(Calculation *calculation, Decimal left, Decimal right)
{
    int64_t scale = left.scale > right.scale ? left.scale : right.scale;
    int sign = decimal_sign(left);

    if (sign != decimal_sign(right))
        return sign < decimal_sign(right) ? -1 : 1;
    return sign * natural_compare(decimal_rescale(calculation, left, scale).magnitude,
                                  decimal_rescale(calculation, right, scale).magnitude);
}

Decimal decimal_add(Calculation *calculation, Decimal left, Decimal right)
{
    int64_t scale = left.scale > right.scale ? left.scale : right.scale;
    Natural first = decimal_rescale(calculation, left, scale).magnitude;
    Natural second = decimal_rescale(calculation, right, scale).magnitude;

    if (left.is_negative == right.is_negative)
        return (Decimal){natural_add(calculation, first, second), scale, left.is_negative};
    if (natural_compare(first, second) >= 0)
        return (Decimal){natural_subtract(calculation, first, second), scale, left.is_negative};
    return (Decimal){natural_subtract(calculation, second, first), scale, right.is_negative};
}

Decimal decimal_subtract(Calculation *calculation, Decimal left, Decimal right)
{
    right.is_negative = !right.is_negative;
    return decimal_add(calculation, left, right);
}

Decimal decimal_multiply(Calculation *calculation, Decimal left, Decimal right)
{
    return (Decimal){natural_multiply(calculation, left.magnitude, right.magnitude), left.scale + right.scale,
                     left.is_negative != right.is_negative};
}

Decimal decimal_divide(Calculation *calculation, Decimal dividend, Decimal divisor, int64_t scale)
{
    Natural widened = decimal_rescale(calculation, dividend, scale + divisor.scale).magnitude;

    return (Decimal){natural_divide(calculation, widened, divisor.magnitude, NULL), scale,
                     dividend.is_negative != divisor.is_negative};
}
