#include "base/number.h"
#include "base/shortest.h"
#include "seeded.h"
#include "unit.h"
#include "value/state.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Any bits, a power of two, or a short decimal. */
static double some_double(uint64_t *seed)
{
    uint64_t bits = seeded_next(seed) >> 1;
    double real;
    memcpy(&real, &bits, sizeof(real));
    if (bits % 8 == 0)
        real = ldexp(1, (int)seeded_below(seed, 2098) - 1074);
    else if (bits % 8 < 4)
        real = seeded_below(seed, 1000000) / pow(10, seeded_below(seed, 9));
    return isfinite(real) && real > 0 ? real : 1;
}

static double rounded_by_libc(double real, int digits)
{
    char text[40];
    snprintf(text, sizeof(text), "%.*e", digits - 1, real);
    return strtod(text, NULL);
}

START_TEST(the_shortest_digits_read_back_and_none_can_be_spared)
{
    uint64_t seed = 2;
    for (int step = 0; step < 50000; step++) {
        double real = some_double(&seed);
        Decimal decimal = shortest_decimal(real);
        char text[40];
        snprintf(text, sizeof(text), "%lue%d", decimal.significand, decimal.exponent);
        int digits = (int)strcspn(text, "e");
        if (strtod(text, NULL) != real || number_parse_float(text, strlen(text), NULL) != real ||
            (digits > 1 && rounded_by_libc(real, digits - 1) == real))
            ck_abort_msg("%a gave %s", real, text);
    }
}
END_TEST

START_TEST(a_precision_rounds_as_libc_does)
{
    Vm *vm = test_vm_new();
    uint64_t seed = 3;
    for (int step = 0; step < 30000; step++) {
        double real = some_double(&seed);
        int precision = 1 + (int)seeded_below(&seed, 20);
        Buffer text = buffer_new(vm);
        number_append_float(&text, real, precision);
        if (strtod(buffer_text(&text), NULL) != rounded_by_libc(real, precision))
            ck_abort_msg("%a at %d gave %s", real, precision, text.bytes);
        buffer_free(&text);
    }
    test_vm_free(vm);
}
END_TEST

START_TEST(any_decimal_is_read_as_libc_reads_it)
{
    uint64_t seed = 5;
    for (int step = 0; step < 60000; step++) {
        double real = some_double(&seed);
        long double halfway = ((long double)real + nextafter(real, 0)) / 2;
        char text[80];
        snprintf(text, sizeof(text), "%.*Le", 14 + (int)seeded_below(&seed, 30), step % 2 ? halfway : real);
        if (number_parse_float(text, strlen(text), NULL) != strtod(text, NULL))
            ck_abort_msg("%s was misread", text);
    }
}
END_TEST

START_TEST(a_far_digit_decides_a_tie)
{
    char text[2000] = "9007199254740993.";
    size_t length = strlen(text);
    memset(text + length, '0', sizeof(text) - length);
    ck_assert(number_parse_float(text, sizeof(text), NULL) == 9007199254740992.0);
    text[sizeof(text) - 1] = '1';
    ck_assert(number_parse_float(text, sizeof(text), NULL) == 9007199254740994.0);
}
END_TEST

START_TEST(fixed_places_are_those_of_libc)
{
    uint64_t seed = 7;
    int written = 0;
    for (int step = 0; step < 50000; step++) {
        double real = some_double(&seed);
        int places = (int)seeded_below(&seed, 20);
        char text[NUMBER_FIXED_TEXT_SIZE], expected[400];
        size_t length = number_format_fixed(text, real, places);
        written += length > 0;
        if (length && ((size_t)snprintf(expected, sizeof(expected), "%.*f", places, real) != length ||
                       memcmp(text, expected, length) != 0))
            ck_abort_msg("%.*s should be %s", (int)length, text, expected);
    }
    ck_assert_int_gt(written, 10000);
}
END_TEST

START_TEST(parsing_stops_at_the_length)
{
    size_t used;
    ck_assert(number_parse_float("1.5e3", 4, &used) == 1.5);
    ck_assert_uint_eq(used, 3);
    ck_assert_int_eq(number_parse("1234", 2).integer, 12);
    ck_assert_int_eq(number_parse("-.5", 2).kind, NUMBER_NONE);
    ck_assert(number_parse("9223372036854775808", 19).overflowed);
    ck_assert_int_eq(number_parse("-9223372036854775808", 20).integer, INT64_MIN);
}
END_TEST
