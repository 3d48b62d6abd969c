/* number_parse.c: text to numbers. */
#include "base/number.h"
#include "base/powers_of_ten.h"
#include <float.h>
#include <stdlib.h>
#include <string.h>

#define DECISIVE_DIGITS 770 /* past these, all that matters to a double is whether any digit is not zero */
#define SAFE_DIGITS 19      /* so many always fit a uint64_t */
#define SMALLEST_OF_SAFE_DIGITS 1000000000000000000U
#define EXPONENT_CAP 100000000000

static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static inline bool is_digit(char byte)
{
    return (uint8_t)(byte - '0') <= 9;
}

static inline bool is_space(char byte)
{
    return byte == ' ' || (uint8_t)(byte - '\t') <= '\r' - '\t';
}

/* The shape of a decimal number: its value is its digits, read without the point, times 10^exponent. */
typedef struct Scan {
    const char *digits, *digits_end, *end;
    uint64_t significand; /* meaningful for up to SAFE_DIGITS */
    size_t significant_count;
    int64_t exponent;
    bool is_negative, is_integer;
} Scan;

ALWAYS_INLINE const char *scan_digits(Scan *scan, const char *at, const char *end)
{
    while (!scan->significant_count && at < end && *at == '0')
        at++;
    const char *first = at;
    for (; at < end && is_digit(*at); at++)
        scan->significand = scan->significand * 10 + (uint8_t)(*at - '0');
    scan->significant_count += (size_t)(at - first);
    return at;
}

ALWAYS_INLINE void scan_exponent(Scan *scan, const char *at, const char *end)
{
    bool is_negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end || !is_digit(*at))
        return;
    int64_t exponent = 0;
    for (; at < end && is_digit(*at); at++)
        if (exponent < EXPONENT_CAP)
            exponent = exponent * 10 + (*at - '0');
    scan->exponent += is_negative ? -exponent : exponent;
    scan->is_integer = false;
    scan->end = at;
}

ALWAYS_INLINE bool scan_number(Scan *scan, const char *at, const char *end)
{
    *scan = (Scan){.is_negative = at < end && *at == '-', .is_integer = true};
    scan->digits = at + (at < end && (*at == '-' || *at == '+'));
    at = scan_digits(scan, scan->digits, end);
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = scan_digits(scan, fraction, end);
        scan->exponent = fraction - at;
        scan->is_integer = false;
    }
    if (at - scan->digits == !scan->is_integer)
        return false;
    scan->end = scan->digits_end = at;
    if (at < end && (*at | 0x20) == 'e')
        scan_exponent(scan, at + 1, end);
    return true;
}

/* strtod() gets no decimal point, so the locale does not matter. */
static double convert_exactly(const char *digits, const char *end, int64_t exponent)
{
    char text[DECISIVE_DIGITS + NUMBER_INT_TEXT_SIZE + 3];
    size_t length = 0;
    for (const char *at = digits; at < end; at++) {
        if (*at == '.' || (*at == '0' && !length))
            continue;
        if (length <= DECISIVE_DIGITS) {
            text[length++] = *at;
            continue;
        }
        exponent++;
        if (*at != '0')
            text[DECISIVE_DIGITS] = '1';
    }
    text[length++] = 'e';
    length += number_format_int(text + length, exponent);
    text[length] = '\0';
    return strtod(text, NULL);
}

/* Rounds significand * 10^power by 128 bits of that product, as in Daniel Lemire's "Number parsing at a gigabyte per
 * second". Those are off by less than one, so it returns 0 only where they lie halfway between two doubles. */
static double convert_by_table(uint64_t significand, int power)
{
    int shift = __builtin_clzl(significand);
    __uint128_t bits = power_of_ten_bits(power);
    uint64_t factor = significand << shift;
    __uint128_t product = (bits >> 64) * factor + ((__uint128_t)(uint64_t)bits * factor >> 64);
    int dropped_bits = 126 + (int)(product >> 127) - DOUBLE_FRACTION_BITS;
    __uint128_t half = (__uint128_t)1 << (dropped_bits - 1);

    if ((product & (2 * half - 1)) == half)
        return 0;
    /* The hidden bit adds one to the exponent, and a carry out of the rounding adds another. */
    uint64_t exponent = power_of_ten_magnitude(power) - 63 - shift + dropped_bits + DOUBLE_EXPONENT_BIAS - 1;
    uint64_t encoded = (exponent << DOUBLE_FRACTION_BITS) + (uint64_t)(product >> dropped_bits) + !!(product & half);
    double real;
    memcpy(&real, &encoded, sizeof real);
    return real;
}

/* Digits past SAFE_DIGITS matter only if the number rounds differently with and without one more in the last of those.
 */
static NOINLINE double convert_long(const char *digits, const char *end, size_t significant_count, int64_t exponent)
{
    size_t dropped_count = significant_count > SAFE_DIGITS ? significant_count - SAFE_DIGITS : 0;
    int64_t power = exponent + (int64_t)dropped_count;
    uint64_t leading = 0;

    for (const char *at = digits; at < end && leading < SMALLEST_OF_SAFE_DIGITS; at++)
        if (*at != '.')
            leading = leading * 10 + (uint8_t)(*at - '0');
    if (leading && power >= SMALLEST_POWER && power <= DBL_MAX_10_EXP - SAFE_DIGITS) {
        double real = convert_by_table(leading, (int)power);
        if (real != 0 && (!dropped_count || real == convert_by_table(leading + 1, (int)power)))
            return real;
    }
    return convert_exactly(digits, end, exponent);
}

ALWAYS_INLINE double scan_to_float(const Scan *scan)
{
    double real = (double)scan->significand;
    if (scan->significant_count > SAFE_DIGITS || scan->significand > 1UL << 53 ||
        labs(scan->exponent) >= (int64_t)COUNT_OF(exact_powers))
        real = convert_long(scan->digits, scan->digits_end, scan->significant_count, scan->exponent);
    else if (scan->exponent < 0)
        real /= exact_powers[-scan->exponent];
    else
        real *= exact_powers[scan->exponent];
    return scan->is_negative ? -real : real;
}

static NOINLINE Number parse_any_number(const char *bytes, size_t length)
{
    const char *end = bytes + length;
    while (bytes < end && is_space(*bytes))
        bytes++;
    Scan scan;
    if (!scan_number(&scan, bytes, end))
        return (Number){.kind = NUMBER_NONE};
    while (scan.end < end && is_space(*scan.end))
        scan.end++;

    Number number = {.kind = NUMBER_INT, .has_trailing_text = scan.end != end};
    if (scan.is_integer && scan.significant_count <= SAFE_DIGITS &&
        scan.significand <= (uint64_t)INT64_MAX + scan.is_negative) {
        number.integer = (int64_t)(scan.is_negative ? -scan.significand : scan.significand);
        return number;
    }
    number.kind = NUMBER_FLOAT;
    number.overflowed = scan.is_integer;
    number.real = scan_to_float(&scan);
    return number;
}

/* Most numeric strings are a few digits, as a database or a form gives them. */
Number number_parse(const char *bytes, size_t length)
{
    int64_t integer = 0;

    if (!length || length >= SAFE_DIGITS)
        return parse_any_number(bytes, length);
    for (size_t at = 0; at < length; at++) {
        if (!is_digit(bytes[at]))
            return parse_any_number(bytes, length);
        integer = integer * 10 + (bytes[at] - '0');
    }
    return (Number){.kind = NUMBER_INT, .integer = integer};
}

double number_parse_float(const char *bytes, size_t length, size_t *used)
{
    Scan scan;
    bool is_number = scan_number(&scan, bytes, bytes + length);
    if (used)
        *used = is_number ? scan.end - bytes : 0;
    return is_number ? scan_to_float(&scan) : 0;
}

bool number_parse_canonical_int(const char *bytes, size_t length, int64_t *integer)
{
    bool is_negative = length && bytes[0] == '-';
    size_t count = length - is_negative;
    if (count == 0 || count > SAFE_DIGITS || (bytes[is_negative] == '0' && length > 1))
        return false;
    uint64_t magnitude = 0;
    for (size_t at = is_negative; at < length; at++) {
        if (!is_digit(bytes[at]))
            return false;
        magnitude = magnitude * 10 + (bytes[at] - '0');
    }
    if (magnitude > (uint64_t)INT64_MAX + is_negative)
        return false;
    *integer = (int64_t)(is_negative ? -magnitude : magnitude);
    return true;
}
