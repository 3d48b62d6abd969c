/* small.c: bcmath's arithmetic in machine words. */
#include "lib/bcmath/small.h"
#include "base/ascii.h"
#include "lib/builtin.h"

#define MOST_DIGITS 18

/* Neither the number nor any multiple of ten is INT64_MIN, so negating and dividing cannot overflow. */
bool small_parse(const String *text, Small *number)
{
    const char *at = text->bytes + (text->bytes[0] == '-' || text->bytes[0] == '+'), *fraction;
    int64_t units = 0;

    if (text->length > MOST_DIGITS)
        return false;
    for (; ascii_is_digit(*at); at++)
        units = units * 10 + (*at - '0');
    for (fraction = at += *at == '.'; ascii_is_digit(*at); at++)
        units = units * 10 + (*at - '0');
    *number = (Small){text->bytes[0] == '-' ? -units : units, at - fraction};
    return !*at;
}

/* Cuts digits off or adds zeros. */
ALWAYS_INLINE bool rescale(Small *number, int64_t scale)
{
    if (scale > MOST_DIGITS)
        return false;
    for (; number->scale > scale; number->scale--)
        number->units /= 10;
    for (; number->scale < scale; number->scale++)
        if (__builtin_mul_overflow(number->units, 10, &number->units))
            return false;
    return true;
}

ALWAYS_INLINE bool align(Small *left, Small *right)
{
    return left->scale < right->scale ? rescale(left, right->scale) : rescale(right, left->scale);
}

static bool give_formatted(Vm *vm, Small number, int64_t scale, Value *result)
{
    char text[sizeof "-9.223372036854775808"], *end = text + sizeof text, *at = end;

    if (!rescale(&number, scale))
        return false;
    uint64_t rest = number.units < 0 ? -(uint64_t)number.units : (uint64_t)number.units;
    for (; end - at < scale; rest /= 10)
        *--at = (char)('0' + rest % 10);
    if (scale)
        *--at = '.';
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number.units < 0)
        *--at = '-';
    return give(result, value_bytes(vm, at, (size_t)(end - at)));
}

bool small_add(Vm *vm, Small left, Small right, int64_t scale, Value *result)
{
    return align(&left, &right) && !__builtin_add_overflow(left.units, right.units, &left.units) &&
           give_formatted(vm, left, scale, result);
}

bool small_subtract(Vm *vm, Small left, Small right, int64_t scale, Value *result)
{
    return small_add(vm, left, (Small){-right.units, right.scale}, scale, result);
}

bool small_multiply(Vm *vm, Small left, Small right, int64_t scale, Value *result)
{
    Small product = {.scale = left.scale + right.scale};

    return !__builtin_mul_overflow(left.units, right.units, &product.units) &&
           give_formatted(vm, product, scale, result);
}

bool small_divide(Vm *vm, Small left, Small right, int64_t scale, Value *result)
{
    return right.units && rescale(&left, scale + right.scale) &&
           give_formatted(vm, (Small){left.units / right.units, scale}, scale, result);
}

bool small_modulo(Vm *vm, Small left, Small right, int64_t scale, Value *result)
{
    return right.units && align(&left, &right) &&
           give_formatted(vm, (Small){left.units % right.units, left.scale}, scale, result);
}

bool small_compare(UNUSED Vm *vm, Small left, Small right, int64_t scale, Value *result)
{
    return rescale(&left, scale) && rescale(&right, scale) &&
           give(result, value_int((left.units > right.units) - (left.units < right.units)));
}
