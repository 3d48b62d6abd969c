/* shortest.h: the shortest decimal that reads back as a given double. */
#pragma once
#include "base/attributes.h"

/* significand * 10^exponent. The significand has no trailing zero. */
typedef struct Decimal {
    uint64_t significand;
    int exponent;
} Decimal;

/* `real` is finite and above zero. Of several that are equally short, it returns the closest. */
Decimal shortest_decimal(double real);
