/* natural.c: arithmetic on whole numbers, by the schoolbook's methods. A library for this could not be stopped by
 * max_execution_time, nor held to memory_limit. */
#include "lib/bcmath/decimal.h"
#include "value/upcalls.h"

static const uint32_t powers_of_ten[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

static Natural allocate(Calculation *calculation, size_t count)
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

Natural natural_parse(Calculation *calculation, const char *start, const char *end)
{
    Natural number = allocate(calculation, (size_t)(end - start) / LIMB_DIGITS + 1);

    for (uint32_t *limb = number.limbs; end > start; limb++) {
        uint32_t sum = 0;
        for (uint32_t power = 1; power < LIMB_BASE && end > start;) {
            if (*--end == '.')
                continue;
            sum += (uint32_t)(*end - '0') * power;
            power *= 10;
        }
        *limb = sum;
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
    for (size_t index = 0; out > start; index++)
        for (uint32_t limb = limb_at(number, index), digit = 0; digit < LIMB_DIGITS && out > start; digit++, limb /= 10)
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
    uint64_t borrow = 0;

    for (size_t index = 0; index < number.count; index++) {
        borrow += number.limbs[index] * factor;
        uint32_t low = (uint32_t)(borrow % LIMB_BASE);
        borrow = borrow / LIMB_BASE + (rest[index] < low);
        rest[index] += (rest[index] < low ? LIMB_BASE : 0) - low;
    }
    return (uint32_t)borrow;
}

Natural natural_add(Calculation *calculation, Natural left, Natural right)
{
    Natural sum = allocate(calculation, (left.count > right.count ? left.count : right.count) + 1);
    uint32_t carry = 0;

    for (size_t index = 0; index < sum.count; index++, carry /= LIMB_BASE) {
        carry += limb_at(left, index) + limb_at(right, index);
        sum.limbs[index] = carry % LIMB_BASE;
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

Natural natural_multiply(Calculation *calculation, Natural left, Natural right)
{
    Natural product = allocate(calculation, left.count + right.count);

    for (size_t index = 0; index < right.count; index++) {
        vm_check_time(calculation->vm);
        if (right.limbs[index])
            product.limbs[index + left.count] = add_product(product.limbs + index, left, right.limbs[index]);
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
    if (digits > 0)
        return copied(calculation, natural_multiply(calculation, number, (Natural){&factor, 1}), limbs);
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
        keep_only(&scratch, state, COUNT_OF(state));
    }
    return finish_scratch(calculation, &scratch, state[POWER]);
}

/* Newton's method, from above. */
Natural natural_square_root(Calculation *calculation, Natural number)
{
    Calculation scratch = {calculation->vm, {.heap = calculation->arena.heap}};

    if (!number.count)
        return number;
    Natural root = copied(calculation, natural_of_limb(calculation, 1), (number.count + 1) / 2);
    for (;;) {
        Natural sum = natural_add(&scratch, root, natural_divide(&scratch, number, root, NULL));
        Natural next = divide_by_limb(&scratch, sum, 2, NULL);
        if (natural_compare(next, root) >= 0)
            return finish_scratch(calculation, &scratch, root);
        root = next;
        keep_only(&scratch, &root, 1);
    }
}
