/* shortest.c: the method of Raffaello Giulietti's "The Schubfach way to render doubles". */
#include "base/shortest.h"
#include <pthread.h>
#include <string.h>

#define SMALLEST_POWER (-292)
#define LARGEST_POWER 324
#define LARGEST_EXACT_POWER 55 /* 5^55 < 2^128 */
#define LIMB_COUNT 15          /* holds 2^128 * 5^324, and leaves 128 bits of its top bit over 5^292 */
#define FRACTION_BITS 52
#define EXPONENT_BIAS 1075

/* The leading 128 bits of each power of ten, rounded up. They are those of the same power of five. */
static __uint128_t powers[LARGEST_POWER - SMALLEST_POWER + 1];

static __uint128_t leading_bits(const uint64_t limbs[LIMB_COUNT])
{
    int top = LIMB_COUNT - 1;
    while (!limbs[top])
        top--;
    int shift = __builtin_clzl(limbs[top]);
    return ((__uint128_t)limbs[top] << 64 | limbs[top - 1]) << shift | (__uint128_t)limbs[top - 2] >> (64 - shift);
}

static void compute_powers(void)
{
    uint64_t growing[LIMB_COUNT] = {[2] = 1}, shrinking[LIMB_COUNT] = {[LIMB_COUNT - 1] = 1UL << 63};
    for (int power = 0; power <= LARGEST_POWER; power++) {
        powers[power - SMALLEST_POWER] = leading_bits(growing) + (power > LARGEST_EXACT_POWER);
        __uint128_t carry = 0;
        for (int limb = 0; limb < LIMB_COUNT; limb++, carry >>= 64) {
            carry += (__uint128_t)growing[limb] * 5;
            growing[limb] = (uint64_t)carry;
        }
    }
    for (int power = -1; power >= SMALLEST_POWER; power--) {
        __uint128_t rest = 0;
        for (int limb = LIMB_COUNT - 1; limb >= 0; limb--) {
            rest = rest << 64 | shrinking[limb];
            shrinking[limb] = (uint64_t)(rest / 5);
            rest -= (__uint128_t)shrinking[limb] * 5;
        }
        powers[power - SMALLEST_POWER] = leading_bits(shrinking) + 1;
    }
}

/* The top 64 bits of the product, made odd if any were lost. */
static uint64_t scale_to_odd(__uint128_t power, uint64_t factor)
{
    __uint128_t product = (power >> 64) * factor + ((__uint128_t)(uint64_t)power * factor >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* For significand * 2^exponent. All bounds are in quarters of the last decimal place. */
static Decimal pick_in_interval(uint64_t significand, int exponent, bool lower_gap_is_half)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compute_powers);

    /* The constants are log10(2), log10(4/3) and log2(10) in fixed point. */
    int place = (exponent * 1262611 - (lower_gap_is_half ? 524031 : 0)) >> 22;
    int shift = exponent + ((-place * 1741647) >> 19) + 1;
    __uint128_t power = powers[-place - SMALLEST_POWER];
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
        uint64_t fraction = bits & ((1UL << FRACTION_BITS) - 1);
        int biased = (int)(bits >> FRACTION_BITS);
        decimal =
            biased ? pick_in_interval(fraction | 1UL << FRACTION_BITS, biased - EXPONENT_BIAS, !fraction && biased > 1)
                   : pick_in_interval(fraction, 1 - EXPONENT_BIAS, false);
    }
    for (; decimal.significand % 10000 == 0; decimal.exponent += 4)
        decimal.significand /= 10000;
    for (; decimal.significand % 10 == 0; decimal.exponent++)
        decimal.significand /= 10;
    return decimal;
}
