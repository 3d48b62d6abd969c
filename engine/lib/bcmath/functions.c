/* functions.c: bcadd() and its kin. */
#include "base/number.h"
#include "lib/bcmath/decimal.h"
#include "lib/bcmath/small.h"
#include "lib/builtin.h"
#include <limits.h>

EXTENSION(bcmath);

static bool is_in_range(int64_t scale)
{
    return scale >= 0 && scale <= INT_MAX;
}

static bool is_valid_scale(UNUSED Vm *vm, const String *value, UNUSED bool at_run_time)
{
    Number number = number_parse(value->bytes, value->length);

    return number.kind != NUMBER_INT || is_in_range(number.integer);
}

SETTING(bcmath_scale, "bcmath.scale", "0", SETTING_ALL, is_valid_scale);

/* A call's arguments, read. */
typedef struct Operands {
    Decimal numbers[3];
    int64_t scale;
    const Value *args;
} Operands;

typedef bool Operation(Calculation *calculation, const Operands *operands, Value *result);

static int64_t scale_of(Vm *vm, const Value *argument)
{
    return value_is_null(argument) ? setting_int(vm, &setting_bcmath_scale) : argument->integer;
}

static bool read_scale(Vm *vm, const Value *args, uint32_t index, int64_t *scale)
{
    *scale = scale_of(vm, &args[index]);
    return is_in_range(*scale) || throw_argument_value(vm, index + 1, "must be between 0 and %d", INT_MAX);
}

/* The arguments are `count` numbers and, with `has_scale`, a scale. */
static bool calculate(Vm *vm, Operation *operation, const Value *args, uint32_t count, bool has_scale, Value *result)
{
    _Alignas(8) char room[192] = {0}; /* enough for sums of money */
    Calculation calculation = {vm, {.heap = &vm->heap, .next = room, .end = room + sizeof room}};
    Operands operands = {.args = args};
    bool is_valid = !has_scale || read_scale(vm, args, count, &operands.scale);

    for (uint32_t index = 0; is_valid && index < count; index++)
        is_valid = decimal_parse(&calculation, args[index].string, &operands.numbers[index]) ||
                   throw_argument_value(vm, index + 1, "is not well-formed");
    is_valid = is_valid && operation(&calculation, &operands, result);
    arena_free(&calculation.arena);
    return is_valid;
}

/* For two numbers and a scale. Returns false, having done nothing, if that takes calculate(). */
ALWAYS_INLINE bool calculate_small(Vm *vm, SmallOperation *operation, const Value *args, Value *result)
{
    int64_t scale = scale_of(vm, &args[2]);
    Small left, right;

    return is_in_range(scale) && small_parse(args[0].string, &left) && small_parse(args[1].string, &right) &&
           operation(vm, left, right, scale, result);
}

/* Declares a built-in whose body gets `calculation`, `operands` and `result`. */
#define CALCULATION(name, count, has_scale, signature) \
    static Operation calculate_##name; \
    BUILTIN(name, signature) \
    { \
        return calculate(vm, calculate_##name, args, count, has_scale, result); \
    } \
    static bool calculate_##name(Calculation *calculation, const Operands *operands, Value *result)

#define BINARY_PARAMETERS "string $num1, string $num2, ?int $scale = null"

/* The same for one that first tries a SmallOperation. */
#define BINARY(name, small_operation, type) \
    static Operation calculate_##name; \
    BUILTIN(name, BINARY_PARAMETERS ": " type) \
    { \
        return calculate_small(vm, small_operation, args, result) || \
               calculate(vm, calculate_##name, args, 2, true, result); \
    } \
    static bool calculate_##name(Calculation *calculation, const Operands *operands, Value *result)

#define LEFT (operands->numbers[0])
#define RIGHT (operands->numbers[1])

static Value formatted(Calculation *calculation, Decimal number, int64_t scale)
{
    return value_string(decimal_format(calculation, number, scale));
}

static bool check_divisor(Calculation *calculation, Decimal divisor, const char *message)
{
    return decimal_sign(divisor) || throw_exception(calculation->vm, CLASS(DivisionByZeroError), 0, "%s", message);
}

static bool check_whole(Calculation *calculation, const Operands *operands, uint32_t index)
{
    return !operands->numbers[index].scale ||
           throw_argument_value(calculation->vm, index + 1, "cannot have a fractional part");
}

static Decimal remainder_of(Calculation *calculation, const Operands *operands, Decimal quotient)
{
    return decimal_subtract(calculation, LEFT, decimal_multiply(calculation, quotient, RIGHT));
}

static bool is_odd(Decimal number)
{
    return number.magnitude.count && number.magnitude.limbs[0] % 2;
}

BINARY(bcadd, small_add, "string")
{
    return give(result, formatted(calculation, decimal_add(calculation, LEFT, RIGHT), operands->scale));
}

BINARY(bcsub, small_subtract, "string")
{
    return give(result, formatted(calculation, decimal_subtract(calculation, LEFT, RIGHT), operands->scale));
}

BINARY(bcmul, small_multiply, "string")
{
    return give(result, formatted(calculation, decimal_multiply(calculation, LEFT, RIGHT), operands->scale));
}

BINARY(bcdiv, small_divide, "string")
{
    int64_t scale = operands->scale;

    return check_divisor(calculation, RIGHT, "Division by zero") &&
           give(result, formatted(calculation, decimal_divide(calculation, LEFT, RIGHT, scale), scale));
}

BINARY(bcmod, small_modulo, "string")
{
    if (!check_divisor(calculation, RIGHT, "Modulo by zero"))
        return false;
    Decimal quotient = decimal_divide(calculation, LEFT, RIGHT, 0);
    return give(result, formatted(calculation, remainder_of(calculation, operands, quotient), operands->scale));
}

CALCULATION(bcdivmod, 2, true, BINARY_PARAMETERS ": array")
{
    if (!check_divisor(calculation, RIGHT, "Division by zero"))
        return false;

    Decimal quotient = decimal_divide(calculation, LEFT, RIGHT, 0);
    Array *pair = array_new(calculation->vm, 2);
    array_push(calculation->vm, pair, formatted(calculation, quotient, 0));
    array_push(calculation->vm, pair,
               formatted(calculation, remainder_of(calculation, operands, quotient), operands->scale));
    return give(result, value_array(pair));
}

CALCULATION(bcpowmod, 3, true, "string $num, string $exponent, string $modulus, ?int $scale = null: string")
{
    Decimal modulus = operands->numbers[2];

    if (!check_whole(calculation, operands, 0) || !check_whole(calculation, operands, 1))
        return false;
    if (decimal_sign(RIGHT) < 0)
        return throw_argument_value(calculation->vm, 2, "must be greater than or equal to 0");
    if (!check_whole(calculation, operands, 2) || !check_divisor(calculation, modulus, "Modulo by zero"))
        return false;

    Decimal power = {natural_power(calculation, LEFT.magnitude, RIGHT.magnitude, modulus.magnitude), 0,
                     LEFT.is_negative && is_odd(RIGHT)};
    return give(result, formatted(calculation, power, operands->scale));
}

/* Returns false if the power would have more digits than any string can. */
static bool find_power_scale(Decimal base, Natural exponent, int64_t *scale)
{
    int64_t times = 0, digits;
    bool is_trivial =
        !base.magnitude.count || (base.magnitude.count == 1 && base.magnitude.limbs[0] == 1 && !base.scale);

    for (size_t index = exponent.count; index--;) {
        if (__builtin_mul_overflow(times, LIMB_BASE, &times) ||
            __builtin_add_overflow(times, exponent.limbs[index], &times))
            return false;
    }
    if (!is_trivial && __builtin_mul_overflow(times, (int64_t)base.magnitude.count * LIMB_DIGITS + base.scale, &digits))
        return false;
    *scale = is_trivial ? 0 : base.scale * times;
    return true;
}

CALCULATION(bcpow, 2, true, "string $num, string $exponent, ?int $scale = null: string")
{
    Decimal power = {.is_negative = LEFT.is_negative && is_odd(RIGHT)};
    bool is_reciprocal = decimal_sign(RIGHT) < 0;

    if (!check_whole(calculation, operands, 1))
        return false;
    if (!find_power_scale(LEFT, RIGHT.magnitude, &power.scale))
        return throw_argument_value(calculation->vm, 2, "is too large");
    if (is_reciprocal && !check_divisor(calculation, LEFT, "Negative power of zero"))
        return false;
    power.magnitude = natural_power(calculation, LEFT.magnitude, RIGHT.magnitude, (Natural){0});
    if (is_reciprocal)
        power = decimal_divide(calculation, (Decimal){.magnitude = natural_of_limb(calculation, 1)}, power,
                               operands->scale);
    return give(result, formatted(calculation, power, operands->scale));
}

CALCULATION(bcsqrt, 1, true, "string $num, ?int $scale = null: string")
{
    int64_t scale = operands->scale;

    if (decimal_sign(LEFT) < 0)
        return throw_argument_value(calculation->vm, 1, "must be greater than or equal to 0");
    Natural root = natural_square_root(calculation, decimal_rescale(calculation, LEFT, 2 * scale).magnitude);
    return give(result, formatted(calculation, (Decimal){root, scale, false}, scale));
}

static Decimal cut(Calculation *calculation, Decimal number, int64_t scale)
{
    return number.scale > scale ? decimal_rescale(calculation, number, scale) : number;
}

BINARY(bccomp, small_compare, "int")
{
    Decimal left = cut(calculation, LEFT, operands->scale), right = cut(calculation, RIGHT, operands->scale);

    return give(result, value_int(decimal_compare(calculation, left, right)));
}

BUILTIN(bcscale, "?int $scale = null: int")
{
    int64_t scale;

    *result = value_int(setting_int(vm, &setting_bcmath_scale));
    if (!read_scale(vm, args, 0, &scale))
        return false;
    String *text = string_from_int(vm, scale);
    setting_change(vm, &setting_bcmath_scale, text);
    string_release(vm, text);
    return true;
}

/* `mode` names a case of RoundingMode. `against_half` compares what was cut off, which is not 0, with half a unit. */
static bool rounds_away(const String *mode, Decimal kept, int against_half)
{
    if (strncmp(mode->bytes, "Half", strlen("Half")) == 0 && against_half)
        return against_half > 0;
    if (string_is(mode, "HalfEven") || string_is(mode, "HalfOdd"))
        return is_odd(kept) == string_is(mode, "HalfEven");
    if (string_is(mode, "NegativeInfinity") || string_is(mode, "PositiveInfinity"))
        return kept.is_negative == string_is(mode, "NegativeInfinity");
    return strstr(mode->bytes, "AwayFromZero") != NULL;
}

static bool give_rounded(Calculation *calculation, Decimal number, int64_t scale, const String *mode, Value *result)
{
    Decimal kept = cut(calculation, number, scale), finer = cut(calculation, number, scale + 1);
    bool is_exact = !decimal_sign(decimal_subtract(calculation, number, kept));

    if (!is_exact) {
        int next_digit = finer.magnitude.count ? (int)(finer.magnitude.limbs[0] % 10) : 0;
        int against_half =
            next_digit != 5 ? next_digit - 5 : !!decimal_sign(decimal_subtract(calculation, number, finer));
        if (rounds_away(mode, kept, against_half))
            kept.magnitude = natural_add(calculation, kept.magnitude, natural_of_limb(calculation, 1));
    }
    return give(result, formatted(calculation, kept, scale > 0 ? scale : 0));
}

CALCULATION(bcfloor, 1, false, "string $num: string")
{
    return give_rounded(calculation, LEFT, 0, LITERAL("NegativeInfinity"), result);
}

CALCULATION(bcceil, 1, false, "string $num: string")
{
    return give_rounded(calculation, LEFT, 0, LITERAL("PositiveInfinity"), result);
}

CALCULATION(bcround, 1, false,
            "string $num, int $precision = 0, RoundingMode $mode = RoundingMode::HalfAwayFromZero: string")
{
    int64_t precision = operands->args[1].integer;
    const String *mode = object_get(operands->args[2].object, LITERAL("name"))->string;

    if (precision > INT_MAX)
        return throw_argument_value(calculation->vm, 2, "must be between %ld and %d", LONG_MIN, INT_MAX);
    return give_rounded(calculation, LEFT, precision < INT64_MIN / 2 ? INT64_MIN / 2 : precision, mode, result);
}
