/* rounding.c: round() and number_format(). A float is rounded as the decimal that it prints as, so 0.285 is a tie. */
#include "base/number.h"
#include "base/shortest.h"
#include "lib/builtin.h"
#include <math.h>

#define PLACES_LIMIT 1100 /* a double has no digits further from the point */

typedef enum Rounding {
    HALF_AWAY_FROM_ZERO = 1,
    HALF_TOWARDS_ZERO,
    HALF_EVEN,
    HALF_ODD,
    POSITIVE_INFINITY,
    NEGATIVE_INFINITY,
    TOWARDS_ZERO,
    AWAY_FROM_ZERO,
} Rounding;

CONSTANT_INT(PHP_ROUND_HALF_UP, HALF_AWAY_FROM_ZERO);
CONSTANT_INT(PHP_ROUND_HALF_DOWN, HALF_TOWARDS_ZERO);
CONSTANT_INT(PHP_ROUND_HALF_EVEN, HALF_EVEN);
CONSTANT_INT(PHP_ROUND_HALF_ODD, HALF_ODD);

BUILTIN_CLASS(RoundingMode,
              "enum RoundingMode { case HalfAwayFromZero; case HalfTowardsZero; case HalfEven; case HalfOdd; "
              "case TowardsZero; case AwayFromZero; case NegativeInfinity; case PositiveInfinity; }");

static Rounding rounding_of_case(const Object *mode)
{
    static const char *const names[] = {"HalfAwayFromZero", "HalfTowardsZero",  "HalfEven",   "HalfOdd",
                                        "PositiveInfinity", "NegativeInfinity", "TowardsZero"};
    size_t index = 0;
    while (index < COUNT_OF(names) && !string_is(mode->slots[0].string, names[index]))
        index++;
    return HALF_AWAY_FROM_ZERO + index;
}

/* Returns `magnitude` / 10^`dropped`, rounded. */
static uint64_t drop_digits(uint64_t magnitude, int dropped, bool is_negative, Rounding rounding)
{
    __uint128_t unit = 1;
    for (; dropped > 0 && unit <= UINT64_MAX; dropped--)
        unit *= 10;
    uint64_t kept = unit > magnitude ? 0 : magnitude / (uint64_t)unit;
    __uint128_t twice_the_rest = 2 * (magnitude - kept * unit);
    if (!twice_the_rest)
        return kept;
    if (rounding <= HALF_ODD && twice_the_rest != unit)
        return kept + (twice_the_rest > unit);
    switch (rounding) {
    case HALF_TOWARDS_ZERO:
    case TOWARDS_ZERO:
        return kept;
    case HALF_EVEN:
    case HALF_ODD:
        return kept + (kept % 2 == (rounding == HALF_EVEN));
    case POSITIVE_INFINITY:
    case NEGATIVE_INFINITY:
        return kept + (is_negative == (rounding == NEGATIVE_INFINITY));
    default:
        return kept + 1;
    }
}

static double round_decimal(Decimal decimal, double real, int places, Rounding rounding)
{
    if (decimal.exponent >= -places)
        return real;
    uint64_t kept = drop_digits(decimal.significand, -places - decimal.exponent, real < 0, rounding);
    char text[2 * NUMBER_INT_TEXT_SIZE + 1];
    size_t length = number_format_int(text, (int64_t)kept);
    text[length++] = 'e';
    length += number_format_int(text + length, -places);
    double rounded = number_parse_float(text, length, NULL);
    return isfinite(rounded) ? copysign(rounded, real) : real;
}

static uint64_t magnitude_of(int64_t integer)
{
    return integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
}

static double round_float(double real, int places, Rounding rounding)
{
    if (places == 0 && rounding == HALF_AWAY_FROM_ZERO)
        return round(real);
    static const double scales[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    if (places >= 0 && places < (int)COUNT_OF(scales)) {
        /* Far from a tie, the error of scaling cannot matter. What it lifts to a whole number stays there. */
        double scaled = fabs(real) * scales[places], nearest = scaled + 0x1p52 - 0x1p52;
        double rounded = nearest / scales[places];
        if (scaled < 1e12 &&
            (rounding <= HALF_ODD ? fabs(scaled - nearest) < 0.499 : scaled == nearest && rounded >= fabs(real)))
            return copysign(rounded, real);
    }
    if (!isfinite(real) || real == 0)
        return real;
    return round_decimal(shortest_decimal(fabs(real)), real, places, rounding);
}

static int clamp_places(int64_t places)
{
    return places > PLACES_LIMIT ? PLACES_LIMIT : places < -PLACES_LIMIT ? -PLACES_LIMIT : (int)places;
}

BUILTIN(round, "int|float $num, int $precision = 0, "
               "#[Unevaluated] RoundingMode|int $mode = RoundingMode::HalfAwayFromZero: float")
{
    int64_t rounding = value_is_undefined(&args[2]) ? HALF_AWAY_FROM_ZERO
                       : value_is_int(&args[2])     ? args[2].integer
                                                    : rounding_of_case(args[2].object);
    if (rounding < HALF_AWAY_FROM_ZERO || rounding > AWAY_FROM_ZERO)
        return throw_argument_value(vm, 3, "must be a valid rounding mode (RoundingMode::*)");
    int places = clamp_places(args[1].integer);
    if (value_is_float(args))
        return give(result, value_float(round_float(args[0].real, places, rounding)));
    Decimal exact = {magnitude_of(args[0].integer), 0};
    return give(result, value_float(round_decimal(exact, (double)args[0].integer, places, rounding)));
}

/* These append the rounded magnitude, with at most `places` digits after some mark, and return whether it is below 0.
 */

static bool append_rounded_int(Buffer *digits, int64_t integer, int places)
{
    uint64_t kept = drop_digits(magnitude_of(integer), -places, false, HALF_AWAY_FROM_ZERO);
    if (kept <= INT64_MAX)
        buffer_append_int(digits, (int64_t)kept);
    else
        buffer_append_format(digits, "%lu", kept);
    if (kept && places < 0)
        buffer_append_repeated(digits, '0', -places);
    return kept && integer < 0;
}

static bool append_rounded_float(Buffer *digits, double real, int places)
{
    real = round_float(real, places, HALF_AWAY_FROM_ZERO);
    places = places > 0 ? places : 0;
    size_t length = number_format_fixed(buffer_reserve(digits, NUMBER_FIXED_TEXT_SIZE), fabs(real), places);
    digits->length += length;
    if (!length)
        buffer_append_format(digits, "%.*f", places, fabs(real));
    return real < 0;
}

BUILTIN(number_format, "int|float $num, int $decimals = 0, ?string $decimal_separator = \".\", "
                       "?string $thousands_separator = \",\": string")
{
    if (value_is_float(args) && !isfinite(args[0].real))
        return give(result, value_string(isnan(args[0].real) ? LITERAL("nan") : LITERAL("inf")));
    Value number = args[0];
    if (value_is_float(&number) && fabs(number.real) >= 0x1p52 && float_is_exact_int(number.real))
        number = value_int((int64_t)number.real);
    int64_t decimals = args[1].integer;
    Buffer digits = buffer_new(vm), text = buffer_new(vm);
    if (value_is_int(&number) ? append_rounded_int(&digits, number.integer, clamp_places(decimals))
                              : append_rounded_float(&digits, number.real, clamp_places(decimals)))
        buffer_append_byte(&text, '-');

    size_t whole = strspn(buffer_text(&digits), "0123456789");
    for (size_t at = 0; at < whole; at++) {
        if (at && (whole - at) % 3 == 0)
            buffer_append_string(&text, value_is_string(&args[3]) ? args[3].string : string_of_byte(','));
        buffer_append_byte(&text, digits.bytes[at]);
    }
    if (decimals > 0) {
        const char *fraction = digits.bytes + whole + strcspn(digits.bytes + whole, "0123456789");
        buffer_append_string(&text, value_is_string(&args[2]) ? args[2].string : string_of_byte('.'));
        buffer_append_text(&text, fraction);
        buffer_append_repeated(&text, '0', decimals - strlen(fraction));
    }
    buffer_free(&digits);
    return give(result, value_string(buffer_finish(&text)));
}
