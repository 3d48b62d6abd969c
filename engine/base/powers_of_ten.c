/* powers_of_ten.c: a power of ten has the leading bits of the same power of five, which long arithmetic gives. */
#include "base/powers_of_ten.h"
#include <pthread.h>

#define LARGEST_EXACT_POWER 55 /* 5^55 < 2^128 */
#define LIMB_COUNT 15          /* holds 2^128 * 5^324, and leaves 128 bits of its top bit over 5^292 */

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

__uint128_t power_of_ten_bits(int power)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, compute_powers);
    return powers[power - SMALLEST_POWER];
}
