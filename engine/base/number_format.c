/* number_format.c: numbers to text. */
#include "base/number.h"
#include "base/shortest.h"
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define LARGEST_PRECISION 800 /* no double has more significant digits */
#define ROUND_TRIP_DIGITS 17

#define PAIRS_OF(tens) tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"
static const char digit_pairs[] = PAIRS_OF("0") PAIRS_OF("1") PAIRS_OF("2") PAIRS_OF("3") PAIRS_OF("4") PAIRS_OF("5")
    PAIRS_OF("6") PAIRS_OF("7") PAIRS_OF("8") PAIRS_OF("9");

/* `magnitude` is at most 2^63. */
static inline size_t write_digits(char *text, uint64_t magnitude)
{
    size_t count = 1;
    for (uint64_t bound = 10; magnitude >= bound; bound *= 10)
        count++;
    size_t at = count;
    for (; at >= 2; at -= 2, magnitude /= 100)
        memcpy(text + at - 2, digit_pairs + magnitude % 100 * 2, 2);
    if (at)
        text[0] = (char)('0' + magnitude);
    return count;
}

size_t number_format_int(char text[static NUMBER_INT_TEXT_SIZE], int64_t integer)
{
    if (integer >= 0)
        return write_digits(text, integer);
    text[0] = '-';
    return 1 + write_digits(text + 1, -(uint64_t)integer);
}

/* Rounds `magnitude * 10^precision` exactly, half to even as libc does, where 128 bits can hold the product. */
static bool scale_exactly(double magnitude, int precision, uint64_t *scaled)
{
    int exponent;
    __uint128_t product = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53);
    int shift = 53 - exponent;

    if (precision > 18 || shift < 1 || shift > 120)
        return false;
    for (int i = 0; i < precision; i++)
        product *= 10;
    product = (product + ((__uint128_t)1 << (shift - 1)) - 1 + (product >> shift & 1)) >> shift;
    *scaled = (uint64_t)product;
    return product <= INT64_MAX;
}

size_t number_format_fixed(char text[static NUMBER_FIXED_TEXT_SIZE], double magnitude, int places)
{
    char digits[2 * NUMBER_INT_TEXT_SIZE], *start = digits + NUMBER_INT_TEXT_SIZE;
    uint64_t scaled;

    if (!scale_exactly(magnitude, places, &scaled))
        return 0;
    const char *end = start + write_digits(start, scaled);
    while (end - start <= places)
        *--start = '0';
    size_t whole = (size_t)(end - start - places);
    memcpy(text, start, whole);
    text[whole] = '.';
    memcpy(text + whole + 1, start + whole, (size_t)places);
    return places ? whole + 1 + (size_t)places : whole;
}

/* 0.text * 10^point, with no trailing zero. */
typedef struct Digits {
    int count, point;
    char text[LARGEST_PRECISION + 16];
} Digits;

static void drop_trailing(Digits *digits, char digit)
{
    while (digits->count && digits->text[digits->count - 1] == digit)
        digits->count--;
}

static void find_exact_digits(Digits *digits, double real, int precision)
{
    snprintf(digits->text, sizeof(digits->text), "%.*e", precision - 1, real);
    const char *at = digits->text;
    for (digits->count = 0; *at != 'e'; at++)
        if (*at >= '0' && *at <= '9')
            digits->text[digits->count++] = *at;
    digits->point = (int)strtol(at + 1, NULL, 10) + 1;
    drop_trailing(digits, '0');
}

/* Rounding the shortest digits gives the same as rounding the exact value, unless they end in a tie. */
static void find_digits(Digits *digits, double real, int precision)
{
    Decimal decimal = shortest_decimal(real);
    digits->count = (int)write_digits(digits->text, decimal.significand);
    digits->point = digits->count + decimal.exponent;
    if (precision < 0)
        return;
    if (precision > DBL_DIG || real < DBL_MIN || (digits->count == precision + 1 && digits->text[precision] == '5')) {
        find_exact_digits(digits, real, precision);
    } else if (digits->count > precision) {
        bool rounds_up = digits->text[precision] >= '5';
        digits->count = precision;
        drop_trailing(digits, rounds_up ? '9' : '0');
        if (!digits->count) {
            digits->text[digits->count++] = '1';
            digits->point++;
        } else if (rounds_up) {
            digits->text[digits->count - 1]++;
        }
    }
}

static void append_scientific(Buffer *buffer, const Digits *digits)
{
    buffer_append_byte(buffer, digits->text[0]);
    buffer_append_byte(buffer, '.');
    if (digits->count > 1)
        buffer_append(buffer, digits->text + 1, digits->count - 1);
    else
        buffer_append_byte(buffer, '0');
    buffer_append(buffer, digits->point > 0 ? "E+" : "E-", 2);
    buffer_append_int(buffer, abs(digits->point - 1));
}

/* Returns whether the text looks like an integer. */
static bool append_float(Buffer *buffer, double real, int precision)
{
    if (!isfinite(real)) {
        buffer_append_text(buffer, isnan(real) ? "NAN" : real > 0 ? "INF" : "-INF");
        return false;
    }
    if (signbit(real))
        buffer_append_byte(buffer, '-');
    if (real == 0) {
        buffer_append_byte(buffer, '0');
        return true;
    }
    precision = precision == 0 ? 1 : precision > LARGEST_PRECISION ? LARGEST_PRECISION : precision;
    Digits digits;
    find_digits(&digits, fabs(real), precision);

    if (digits.point < -3 || digits.point > (precision < 0 ? ROUND_TRIP_DIGITS : precision)) {
        append_scientific(buffer, &digits);
    } else if (digits.point <= 0) {
        buffer_append(buffer, "0.000", 2 - digits.point);
        buffer_append(buffer, digits.text, digits.count);
    } else if (digits.point < digits.count) {
        buffer_append(buffer, digits.text, digits.point);
        buffer_append_byte(buffer, '.');
        buffer_append(buffer, digits.text + digits.point, digits.count - digits.point);
    } else {
        buffer_append(buffer, digits.text, digits.count);
        buffer_append_repeated(buffer, '0', digits.point - digits.count);
        return true;
    }
    return false;
}

void number_append_float(Buffer *buffer, double real, int precision)
{
    append_float(buffer, real, precision);
}

void number_append_float_literal(Buffer *buffer, double real, int precision)
{
    if (append_float(buffer, real, precision))
        buffer_append(buffer, ".0", 2);
}
