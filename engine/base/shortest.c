/* shortest.c: the method of Raffaello Giulietti's "The Schubfach way to render doubles". */
#include "base/shortest.h"
#include "base/powers_of_ten.h"
#include <string.h>

/* The top 64 bits of the product, made odd if any were lost. */
static uint64_t scale_to_odd(__uint128_t power, uint64_t factor)
{
    __uint128_t product = (power >> 64) * factor + ((__uint128_t)(uint64_t)power * factor >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* For significand * 2^exponent. All bounds are in quarters of the last decimal place. */
static Decimal pick_in_interval(uint64_t significand, int exponent, bool lower_gap_is_half)
{
    /* The constants are log10(2) and log10(4/3) in fixed point. */
    int place = (exponent * 1262611 - (lower_gap_is_half ? 524031 : 0)) >> 22;
    int shift = exponent + power_of_ten_magnitude(-place) + 1;
    __uint128_t power = power_of_ten_bits(-place);
    uint64_t excludes_ends = significand & 1;
    uint64_t lower = scale_to_odd(power, (4 * significand - 2 + lower_gap_is_half) << shift) + excludes_ends;
    uint64_t exact = scale_to_odd(power, 4 * significand << shift);
    uint64_t upper = scale_to_odd(power, (4 * significand + 2) << shift) - excludes_ends;

    uint64_t units = exact / 4, tens = units / 10;
    bool down_fits = lower <= 40 * tens, up_fits = 40 * tens + 40 <= upper;
    if (tens && down_fits != up_fits)
        return (Decimal){tens + up_fits, place + 1};
    down_fits = lower <= 4 * units;
    up_fits = 4 * units + 4 <= upper;
    if (down_fits != up_fits)
        return (Decimal){units + up_fits, place};
    uint64_t middle = 4 * units + 2;
    return (Decimal){units + (exact > middle || (exact == middle && (units & 1))), place};
}

Decimal shortest_decimal(double real)
{
    Decimal decimal;
    if (real < 0x1p53 && real == (double)(int64_t)real) {
        decimal = (Decimal){(int64_t)real, 0};
    } else {
        uint64_t bits;
        memcpy(&bits, &real, sizeof(bits));
        uint64_t fraction = bits & ((1UL << DOUBLE_FRACTION_BITS) - 1);
        int biased = (int)(bits >> DOUBLE_FRACTION_BITS);
        decimal = biased ? pick_in_interval(fraction | 1UL << DOUBLE_FRACTION_BITS, biased - DOUBLE_EXPONENT_BIAS,
                                            !fraction && biased > 1)
                         : pick_in_interval(fraction, 1 - DOUBLE_EXPONENT_BIAS, false);
    }
    for (; decimal.significand % 10000 == 0; decimal.exponent += 4)
        decimal.significand /= 10000;
    for (; decimal.significand % 10 == 0; decimal.exponent++)
        decimal.significand /= 10;
    return decimal;
}
