/* decimal.h: exact decimal numbers of any size. They are immutable, and live in a Calculation's arena. */
#pragma once
#include "base/arena.h"
#include "value/string.h"

#define LIMB_DIGITS 9
#define LIMB_BASE 1000000000U

typedef struct Calculation {
    Vm *vm;
    Arena arena;
} Calculation;

/* A whole number that is not negative: its lowest limb first, and no highest limb that is 0. */
typedef struct Natural {
    uint32_t *limbs;
    size_t count;
} Natural;

/* Reads decimal digits, and passes over the byte at `point` if that lies among them. */
Natural natural_parse(Calculation *calculation, const char *start, const char *point, const char *end);
Natural natural_of_limb(Calculation *calculation, uint32_t limb);
void natural_append(Buffer *buffer, Natural number, size_t least_digits);

int natural_compare(Natural left, Natural right);
Natural natural_add(Calculation *calculation, Natural left, Natural right);
Natural natural_subtract(Calculation *calculation, Natural larger, Natural smaller);
Natural natural_multiply(Calculation *calculation, Natural left, Natural right);

/* `divisor` is not 0. `remainder` may be NULL. */
Natural natural_divide(Calculation *calculation, Natural dividend, Natural divisor, Natural *remainder);

/* Multiplies by a power of ten, and drops any fraction. */
Natural natural_shift(Calculation *calculation, Natural number, int64_t digits);

/* `modulus` is 0 for none. */
Natural natural_power(Calculation *calculation, Natural base, Natural exponent, Natural modulus);
Natural natural_square_root(Calculation *calculation, Natural number);

/* `magnitude` divided by ten to the power of `scale`. A zero may be marked negative, which means nothing. */
typedef struct Decimal {
    Natural magnitude;
    int64_t scale;
    bool is_negative;
} Decimal;

/* Returns false if the text is not an optional sign and digits with at most one point. As in PHP, a NUL ends it. */
MUST_CHECK bool decimal_parse(Calculation *calculation, const String *text, Decimal *number);

/* Returns an owned string with exactly `scale` digits after the point. */
String *decimal_format(Calculation *calculation, Decimal number, int64_t scale);

/* Cuts digits off or adds zeros. A negative scale counts digits before the point. */
Decimal decimal_rescale(Calculation *calculation, Decimal number, int64_t scale);

int decimal_compare(Calculation *calculation, Decimal left, Decimal right);
Decimal decimal_add(Calculation *calculation, Decimal left, Decimal right);
Decimal decimal_subtract(Calculation *calculation, Decimal left, Decimal right);
Decimal decimal_multiply(Calculation *calculation, Decimal left, Decimal right);

/* Cuts the quotient off at `scale`. `divisor` is not 0. */
Decimal decimal_divide(Calculation *calculation, Decimal dividend, Decimal divisor, int64_t scale);

static inline int decimal_sign(Decimal number)
{
    return !number.magnitude.count ? 0 : number.is_negative ? -1 : 1;
}
