/* natural.c: arithmetic on whole numbers, by the schoolbook's methods. A library for this could not be stopped by
 * max_execution_time, nor held to memory_limit. */
#include "base/words.h"
#include "lib/bcmath/decimal.h"
#include "value/upcalls.h"
#include <math.h>

enum {
    BAND_LIMBS = 16, /* so many products of two limbs, and a carry, fit in 64 bits */
    FEW_LIMBS = 16,  /* a loop over no more leaves too little behind to be worth freeing */
};

static const uint32_t powers_of_ten[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

ALWAYS_INLINE Natural allocate(Calculation *calculation, size_t count)
{
    return (Natural){arena_allocate(&calculation->arena, size_product(calculation->vm, count, sizeof(uint32_t), 8)),
                     count};
}

static Natural trimmed(Natural number)
{
    while (number.count && !number.limbs[number.count - 1])
        number.count--;
    return number;
}

static uint32_t limb_at(Natural number, size_t index)
{
    return index < number.count ? number.limbs[index] : 0;
}

/* Returns a copy with `low` zero limbs below it. */
static Natural copied(Calculation *calculation, Natural number, size_t low)
{
    Natural copy = allocate(calculation, low + number.count);

    if (number.count)
        memcpy(copy.limbs + low, number.limbs, number.count * sizeof(uint32_t));
    return copy;
}

/* Each step joins neighbours: digits, then pairs, then fours. */
static uint32_t read_eight_digits(const char *digits)
{
    uint64_t word = le64toh(load_word(digits, 8)) & 0x0f0f0f0f0f0f0f0f;

    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    return (uint32_t)(word * 10000 + (word >> 32));
}

/* The reverse. Multiplying and shifting divides each part, by 100 and then by 10. */
static void write_eight_digits(char *digits, uint32_t number)
{
    uint64_t word = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t high = word * 10486 >> 20 & 0x0000007f0000007f;

    word = high | (word - high * 100) << 16;
    high = word * 103 >> 10 & 0x000f000f000f000f;
    word = htole64(high | (word - high * 10) << 8 | 0x3030303030303030);
    memcpy(digits, &word, sizeof word);
}

Natural natural_parse(Calculation *calculation, const char *start, const char *point, const char *end)
{
    Natural number = allocate(calculation, (size_t)(end - start) / LIMB_DIGITS + 1);

    for (uint32_t *limb = number.limbs; end > start; limb++) {
        const char *first = end - start > LIMB_DIGITS ? end - LIMB_DIGITS : start;
        bool has_point = point >= first && point < end;
        uint32_t sum = 0;
        if (end - first == LIMB_DIGITS && !has_point) {
            sum = (uint32_t)(*first - '0') * (LIMB_BASE / 10) + read_eight_digits(first + 1);
        } else {
            first -= has_point && first > start;
            for (const char *at = first; at < end; at++)
                sum = at == point ? sum : sum * 10 + (uint32_t)(*at - '0');
        }
        *limb = sum;
        end = first;
    }
    return trimmed(number);
}

Natural natural_of_limb(Calculation *calculation, uint32_t limb)
{
    Natural number = allocate(calculation, 1);

    number.limbs[0] = limb;
    return trimmed(number);
}

void natural_append(Buffer *buffer, Natural number, size_t least_digits)
{
    size_t count = number.count ? (number.count - 1) * LIMB_DIGITS : 0;

    for (uint32_t top = limb_at(number, number.count - 1); top; top /= 10)
        count++;
    count = count < least_digits ? least_digits : count;

    char *start = buffer_reserve(buffer, count), *out = start + count;
    size_t index = 0;
    for (; out - start >= LIMB_DIGITS; index++) {
        uint32_t limb = limb_at(number, index);
        out -= LIMB_DIGITS;
        *out = (char)('0' + limb / (LIMB_BASE / 10));
        write_eight_digits(out + 1, limb % (LIMB_BASE / 10));
    }
    for (uint32_t limb = limb_at(number, index); out > start; limb /= 10)
        *--out = (char)('0' + limb % 10);
    buffer->length += count;
}

int natural_compare(Natural left, Natural right)
{
    for (size_t index = left.count > right.count ? left.count : right.count; index--;) {
        if (limb_at(left, index) != limb_at(right, index))
            return limb_at(left, index) < limb_at(right, index) ? -1 : 1;
    }
    return 0;
}

/* Adds `factor` times `number` to as many limbs of `sum`, and returns the carry. */
static uint32_t add_product(uint32_t *sum, Natural number, uint64_t factor)
{
    uint64_t carry = 0;

    for (size_t index = 0; index < number.count; index++, carry /= LIMB_BASE) {
        carry += sum[index] + number.limbs[index] * factor;
        sum[index] = (uint32_t)(carry % LIMB_BASE);
    }
    return (uint32_t)carry;
}

/* The same for subtracting. Returns the borrow. */
static uint32_t subtract_product(uint32_t *rest, Natural number, uint64_t factor)
{
    int64_t borrow = 0;

    /* The division does not wait for the borrow. */
    for (size_t index = 0; index < number.count; index++) {
        uint64_t product = number.limbs[index] * factor;
        int64_t left = (int64_t)rest[index] - (int64_t)(product % LIMB_BASE) - borrow;
        int64_t lacking = (left < 0) + (left < -(int64_t)LIMB_BASE);
        rest[index] = (uint32_t)(left + lacking * LIMB_BASE);
        borrow = (int64_t)(product / LIMB_BASE) + lacking;
    }
    return (uint32_t)borrow;
}

Natural natural_add(Calculation *calculation, Natural left, Natural right)
{
    Natural sum = allocate(calculation, (left.count > right.count ? left.count : right.count) + 1);
    bool carries = false;

    for (size_t index = 0; index < sum.count; index++) {
        uint32_t limb = limb_at(left, index) + limb_at(right, index) + carries;
        carries = limb >= LIMB_BASE;
        sum.limbs[index] = carries ? limb - LIMB_BASE : limb;
    }
    return trimmed(sum);
}

Natural natural_subtract(Calculation *calculation, Natural larger, Natural smaller)
{
    Natural rest = copied(calculation, larger, 0);
    bool borrows = subtract_product(rest.limbs, smaller, 1);

    for (uint32_t *limb = rest.limbs + smaller.count; borrows; limb++) {
        borrows = !*limb;
        *limb = (borrows ? LIMB_BASE : *limb) - 1;
    }
    return trimmed(rest);
}

/* Adds `number` times `band` to `sum`, which has room for it, with one division for each column. */
static void add_band_product(uint32_t *sum, Natural number, Natural band)
{
    uint64_t carry = 0;

    for (size_t column = 0; column < number.count + band.count; column++, carry /= LIMB_BASE) {
        size_t end = column < band.count ? column + 1 : band.count;
        uint64_t total = sum[column];
        for (size_t index = column < number.count ? 0 : column - number.count + 1; index < end; index++)
            total += (uint64_t)band.limbs[index] * number.limbs[column - index];
        carry += total;
        sum[column] = (uint32_t)(carry % LIMB_BASE);
    }
}

Natural natural_multiply(Calculation *calculation, Natural left, Natural right)
{
    Natural product = allocate(calculation, left.count + right.count);

    for (size_t index = 0, count; index < right.count; index += count) {
        vm_check_time(calculation->vm);
        count = !right.limbs[index] ? 1 : right.count - index < BAND_LIMBS ? right.count - index : BAND_LIMBS;
        if (right.limbs[index])
            add_band_product(product.limbs + index, left, (Natural){right.limbs + index, count});
    }
    return trimmed(product);
}

static Natural divide_by_limb(Calculation *calculation, Natural dividend, uint32_t divisor, Natural *remainder)
{
    Natural quotient = allocate(calculation, dividend.count);
    uint64_t rest = 0;

    for (size_t index = dividend.count; index--; rest %= divisor) {
        rest = rest * LIMB_BASE + dividend.limbs[index];
        quotient.limbs[index] = (uint32_t)(rest / divisor);
    }
    if (remainder)
        *remainder = natural_of_limb(calculation, (uint32_t)rest);
    return trimmed(quotient);
}

/* Takes the divisor as often as it goes from `rest`, which has one limb more, and returns how often that was. The
 * guess from the leading limbs is never too small, and at most two too large. */
static uint32_t divide_step(uint32_t *rest, Natural divisor)
{
    size_t count = divisor.count;
    __uint128_t leading = ((__uint128_t)rest[count] * LIMB_BASE + rest[count - 1]) * LIMB_BASE + rest[count - 2];
    uint64_t guess = (uint64_t)(leading / ((uint64_t)divisor.limbs[count - 1] * LIMB_BASE + divisor.limbs[count - 2]));
    int64_t top = (int64_t)rest[count] - subtract_product(rest, divisor, guess);

    for (; top < 0; guess--)
        top += add_product(rest, divisor, 1);
    rest[count] = 0;
    return (uint32_t)guess;
}

Natural natural_divide(Calculation *calculation, Natural dividend, Natural divisor, Natural *remainder)
{
    if (divisor.count == 1)
        return divide_by_limb(calculation, dividend, divisor.limbs[0], remainder);

    Natural rest = copied(calculation, dividend, 0); /* allocate() leaves a zero limb above it */
    Natural quotient = allocate(calculation, dividend.count < divisor.count ? 0 : dividend.count - divisor.count + 1);
    for (size_t index = quotient.count; index--;) {
        vm_check_time(calculation->vm);
        quotient.limbs[index] = divide_step(rest.limbs + index, divisor);
    }
    if (remainder)
        *remainder = trimmed(rest);
    return trimmed(quotient);
}

Natural natural_shift(Calculation *calculation, Natural number, int64_t digits)
{
    uint64_t distance = digits < 0 ? -(uint64_t)digits : (uint64_t)digits, limbs = distance / LIMB_DIGITS;
    uint32_t factor = powers_of_ten[distance % LIMB_DIGITS];

    if (!digits || !number.count)
        return number;
    if (digits > 0) {
        Natural shifted = allocate(calculation, limbs + number.count + 1);
        shifted.limbs[limbs + number.count] = add_product(shifted.limbs + limbs, number, factor);
        return trimmed(shifted);
    }
    if (limbs >= number.count)
        return (Natural){0};
    return divide_by_limb(calculation, (Natural){number.limbs + limbs, number.count - limbs}, factor, NULL);
}

/* Frees all that `scratch` holds but the given numbers, which move. A long loop calls this once a round. */
static void keep_only(Calculation *scratch, Natural *numbers, size_t count)
{
    Arena old = scratch->arena;

    scratch->arena = (Arena){.heap = old.heap};
    for (size_t index = 0; index < count; index++)
        numbers[index] = copied(scratch, numbers[index], 0);
    arena_free(&old);
}

static Natural finish_scratch(Calculation *calculation, Calculation *scratch, Natural result)
{
    result = copied(calculation, result, 0);
    arena_free(&scratch->arena);
    return result;
}

static Natural multiply_modulo(Calculation *calculation, Natural left, Natural right, Natural modulus)
{
    Natural product = natural_multiply(calculation, left, right);

    if (modulus.count)
        natural_divide(calculation, product, modulus, &product);
    return product;
}

Natural natural_power(Calculation *calculation, Natural base, Natural exponent, Natural modulus)
{
    enum {
        POWER,
        SQUARE,
        EXPONENT
    };
    Calculation scratch = {calculation->vm, {.heap = calculation->arena.heap}};
    Natural one = natural_of_limb(calculation, 1), bit;
    Natural state[] = {multiply_modulo(calculation, one, one, modulus), base, exponent};

    while (state[EXPONENT].count) {
        state[EXPONENT] = divide_by_limb(&scratch, state[EXPONENT], 2, &bit);
        if (bit.count)
            state[POWER] = multiply_modulo(&scratch, state[POWER], state[SQUARE], modulus);
        if (state[EXPONENT].count)
            state[SQUARE] = multiply_modulo(&scratch, state[SQUARE], state[SQUARE], modulus);
        if (state[POWER].count + state[SQUARE].count + state[EXPONENT].count + modulus.count > FEW_LIMBS)
            keep_only(&scratch, state, COUNT_OF(state));
    }
    return finish_scratch(calculation, &scratch, state[POWER]);
}

/* A little more than the square root, as the leading limbs show it. */
static Natural guess_root(Calculation *calculation, Natural number)
{
    size_t low = (number.count - 1) / 2;
    double leading = (double)limb_at(number, 2 * low + 1) * LIMB_BASE + number.limbs[2 * low];
    uint32_t root = (uint32_t)sqrt(leading) + 2;

    return trimmed(copied(calculation, (Natural){(uint32_t[]){root % LIMB_BASE, root / LIMB_BASE}, 2}, low));
}

/* Newton's method, from above. */
Natural natural_square_root(Calculation *calculation, Natural number)
{
    Calculation scratch = {calculation->vm, {.heap = calculation->arena.heap}};

    if (!number.count)
        return number;
    Natural root = guess_root(calculation, number);
    for (;;) {
        Natural sum = natural_add(&scratch, root, natural_divide(&scratch, number, root, NULL));
        Natural next = divide_by_limb(&scratch, sum, 2, NULL);
        if (natural_compare(next, root) >= 0)
            return finish_scratch(calculation, &scratch, root);
        root = next;
        keep_only(&scratch, &root, 1);
    }
}
