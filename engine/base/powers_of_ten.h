/* powers_of_ten.h: the powers of ten in binary, for turning floats into decimals and back. */
#pragma once
#include "base/attributes.h"

#define SMALLEST_POWER (-292)
#define LARGEST_POWER 324

#define DOUBLE_FRACTION_BITS 52
#define DOUBLE_EXPONENT_BIAS 1075 /* for a significand that is read as an integer */

/* The leading 128 bits of 10^power, rounded up. */
__uint128_t power_of_ten_bits(int power);

/* The power of two that the first of those bits stands for. The factor is log2(10) in fixed point. */
static inline int power_of_ten_magnitude(int power)
{
    return (power * 1741647) >> 19;
}
