/* arithmetic.c: PHP's arithmetic, bitwise and concatenation operators on any values. */
#include "base/number.h"
#include "value/array_edit.h"
#include "value/convert.h"
#include "value/float_to_int.h"
#include "value/operators.h"
#include "value/php5.h"
#include "value/upcalls.h"

static const char *const signs[] = {
    [ARITHMETIC_ADD] = "+",          [ARITHMETIC_SUBTRACT] = "-", [ARITHMETIC_MULTIPLY] = "*",
    [ARITHMETIC_DIVIDE] = "/",       [ARITHMETIC_MODULO] = "%",   [ARITHMETIC_POWER] = "**",
    [ARITHMETIC_SHIFT_LEFT] = "<<",  [ARITHMETIC_AND] = "&",      [ARITHMETIC_OR] = "|",
    [ARITHMETIC_SHIFT_RIGHT] = ">>", [ARITHMETIC_XOR] = "^",
};

ALWAYS_INLINE bool yield(Value *result, Value value)
{
    value_store(result, value);
    return true;
}

static bool is_number(const Value *value)
{
    return value_is_int(value) || value_is_float(value);
}

static double number_as_float(const Value *number)
{
    return value_is_int(number) ? (double)number->integer : number->real;
}

/* Operands. These return false, perhaps without an exception, for one that the operator does not support. */

static bool operand_to_number(Vm *vm, const Value *operand, Value *number)
{
    operand = value_target(operand);
    if (is_number(operand))
        return yield(number, value_load(operand));
    if (operand->type <= TYPE_TRUE)
        return yield(number, value_int(value_is_true(operand)));
    if (value_is_object(operand)) {
        const ObjectHandlers *handlers = operand->object->class->handlers;
        /* TYPE_UNDEFINED asks for whichever kind of number the object is. */
        if (handlers->cast && (handlers->cast(vm, operand->object, TYPE_UNDEFINED, number) ||
                               handlers->cast(vm, operand->object, TYPE_INT, number)))
            return true;
    }
    if (vm_is_php5(vm) && !value_is_array(operand))
        return yield(number, php5_to_number(vm, operand)) && !vm->exception;
    if (!value_is_string(operand))
        return false;
    Number parsed = number_parse(operand->string->bytes, operand->string->length);
    *number = parsed.kind == NUMBER_FLOAT ? value_float(parsed.real) : value_int(parsed.integer);
    return parsed.kind != NUMBER_NONE &&
           (!parsed.has_trailing_text || raise_warning(vm, "A non-numeric value encountered"));
}

static bool operand_to_int(Vm *vm, const Value *operand, int64_t *integer)
{
    if (vm_is_php5(vm)) {
        *integer = value_to_int(vm, operand);
        return !vm->exception;
    }
    Value held = value_copy(operand), number;
    bool is_supported = operand_to_number(vm, &held, &number);
    if (is_supported && value_is_int(&number)) {
        *integer = number.integer;
    } else if (is_supported && value_is_string(&held)) {
        *integer = float_to_int_saturating(number.real);
        if ((double)*integer != number.real)
            is_supported = raise_deprecation(vm, "Implicit conversion from float-string \"%s\" to int loses precision",
                                             held.string->bytes);
    } else if (is_supported) {
        is_supported = float_to_int_implicitly(vm, number.real, integer);
    }
    value_release(vm, &held);
    return is_supported;
}

static COLD bool throw_unsupported(Vm *vm, Arithmetic operation, const Value *left, const Value *right)
{
    return !vm->exception && throw_type_error(vm, "Unsupported operand types: %s %s %s", value_type_name(left),
                                              signs[operation], value_type_name(right));
}

/* Operators on numbers */

static COLD bool divide_by_zero(Vm *vm, const char *message, Value *result)
{
    if (vm_is_php5(vm))
        return raise_warning(vm, "Division by zero") && yield(result, value_bool(false));
    return throw_exception(vm, CLASS(DivisionByZeroError), 0, "%s", message);
}

/* By squaring, going on in floating point from the step that overflows. */
static Value integer_power(int64_t base, int64_t exponent)
{
    int64_t product = 1, next;
    while (exponent) {
        if (exponent % 2) {
            exponent--;
            if (__builtin_mul_overflow(product, base, &next))
                return value_float((double)product * (double)base * pow((double)base, (double)exponent));
            product = next;
        } else {
            exponent /= 2;
            if (__builtin_mul_overflow(base, base, &next))
                return value_float((double)product * pow((double)base * (double)base, (double)exponent));
            base = next;
        }
    }
    return value_int(product);
}

/* Returns false if the result is not an integer. */
static bool try_exactly(Arithmetic operation, int64_t left, int64_t right, int64_t *exact)
{
    switch (operation) {
    case ARITHMETIC_ADD:
        return !__builtin_add_overflow(left, right, exact);
    case ARITHMETIC_SUBTRACT:
        return !__builtin_sub_overflow(left, right, exact);
    case ARITHMETIC_MULTIPLY:
        return !__builtin_mul_overflow(left, right, exact);
    case ARITHMETIC_DIVIDE:
        if (right == 0 || (right == -1 && left == INT64_MIN) || left % right != 0)
            return false;
        *exact = left / right;
        return true;
    default:
        return false;
    }
}

static bool apply_to_numbers(Vm *vm, Arithmetic operation, const Value *left, const Value *right, Value *result)
{
    if (value_is_int(left) && value_is_int(right)) {
        int64_t exact;
        if (try_exactly(operation, left->integer, right->integer, &exact))
            return yield(result, value_int(exact));
        if (operation == ARITHMETIC_POWER && right->integer >= 0)
            return yield(result, integer_power(left->integer, right->integer));
    }
    double first = number_as_float(left), second = number_as_float(right);
    switch (operation) {
    case ARITHMETIC_ADD:
        return yield(result, value_float(first + second));
    case ARITHMETIC_SUBTRACT:
        return yield(result, value_float(first - second));
    case ARITHMETIC_MULTIPLY:
        return yield(result, value_float(first * second));
    case ARITHMETIC_DIVIDE:
        if (second == 0)
            return divide_by_zero(vm, "Division by zero", result);
        return yield(result, value_float(first / second));
    default:
        if (first == 0 && second < 0 && !raise_deprecation(vm, "Power of base 0 and negative exponent is deprecated"))
            return false;
        return yield(result, value_float(pow(first, second)));
    }
}

static int64_t combine_bits(Arithmetic operation, int64_t left, int64_t right)
{
    return operation == ARITHMETIC_AND ? left & right : operation == ARITHMETIC_OR ? left | right : left ^ right;
}

static bool apply_to_integers(Vm *vm, Arithmetic operation, int64_t left, int64_t right, Value *result)
{
    switch (operation) {
    case ARITHMETIC_MODULO:
        if (right == 0)
            return divide_by_zero(vm, "Modulo by zero", result);
        return yield(result, value_int(right == -1 ? 0 : left % right));
    case ARITHMETIC_SHIFT_LEFT:
    case ARITHMETIC_SHIFT_RIGHT:
        if (vm_is_php5(vm))
            right &= 63;
        if (right < 0)
            return throw_exception(vm, CLASS(ArithmeticError), 0, "Bit shift by negative number");
        if (operation == ARITHMETIC_SHIFT_LEFT)
            return yield(result, value_int(right > 63 ? 0 : (int64_t)((uint64_t)left << right)));
        return yield(result, value_int(left >> (right > 63 ? 63 : right)));
    default:
        return yield(result, value_int(combine_bits(operation, left, right)));
    }
}

/* Operators on strings and arrays */

static String *combine_strings(Vm *vm, Arithmetic operation, const String *left, const String *right)
{
    const String *longer = left->length >= right->length ? left : right, *shorter = longer == left ? right : left;
    String *combined = string_allocate(vm, operation == ARITHMETIC_OR ? longer->length : shorter->length);
    for (size_t at = 0; at < shorter->length; at++)
        combined->bytes[at] = (char)combine_bits(operation, left->bytes[at], right->bytes[at]);
    memcpy(combined->bytes + shorter->length, longer->bytes + shorter->length, combined->length - shorter->length);
    return combined;
}

static bool concatenate(Vm *vm, const Value *left, const Value *right, Value *result)
{
    String *first = value_to_string(vm, left);
    if (!first)
        return false;
    String *second = value_to_string(vm, right);
    if (second) {
        value_store(result, value_string(string_concat(vm, first, second)));
        string_release(vm, second);
    }
    string_release(vm, first);
    return second != NULL;
}

static Array *array_union(Vm *vm, const Array *left, const Array *right)
{
    if (!right->count)
        return array_retain(left);
    Array *both = array_duplicate_with_room(vm, left, right->count);
    array_add_missing(vm, &both, right);
    return both;
}

/* ++ and -- */

/* "a9" becomes "b0", and "Zz" becomes "AAa". The carry stops at anything but a letter or a digit. */
static String *next_in_sequence(Vm *vm, const String *string)
{
    if (!string->length)
        return string_of_byte('1');
    String *next = string_allocate(vm, string->length);
    memcpy(next->bytes, string->bytes, string->length);
    for (size_t at = next->length; at-- > 0;) {
        char *byte = &next->bytes[at];
        if (*byte != 'z' && *byte != 'Z' && *byte != '9') {
            if ((uint8_t)((*byte | 0x20) - 'a') < 26 || (uint8_t)(*byte - '0') < 10)
                ++*byte;
            return next;
        }
        *byte = *byte == 'z' ? 'a' : *byte == 'Z' ? 'A' : '0';
    }
    String *longer = string_concat(vm, string_of_byte(next->bytes[0] == '0' ? '1' : next->bytes[0]), next);
    string_release(vm, next);
    return longer;
}

static bool step_number(Vm *vm, Value number, bool is_increment, Value *result)
{
    Value step = value_int(is_increment ? 1 : -1);
    return apply_to_numbers(vm, ARITHMETIC_ADD, &number, &step, result);
}

static bool step_string(Vm *vm, const String *string, bool is_increment, Value *result)
{
    Number number = vm_is_php5(vm) ? php5_parse_number(string) : number_parse(string->bytes, string->length);
    if (number.kind != NUMBER_NONE && !number.has_trailing_text)
        return step_number(vm, number.kind == NUMBER_INT ? value_int(number.integer) : value_float(number.real),
                           is_increment, result);
    Value stepped;
    const char *deprecation;
    if (is_increment) {
        stepped = value_string(next_in_sequence(vm, string));
        deprecation = "Increment on non-numeric string is deprecated, use str_increment() instead";
    } else if (string->length) {
        stepped = value_string(string_retain(string));
        deprecation = "Decrement on non-numeric string has no effect and is deprecated";
    } else {
        stepped = value_int(-1);
        deprecation = "Decrement on empty string is deprecated as non-numeric";
    }
    if (raise_deprecation(vm, "%s", deprecation))
        return yield(result, stepped);
    value_release(vm, &stepped);
    return false;
}

static bool step_value(Vm *vm, const Value *operand, bool is_increment, Value *result)
{
    Value old = value_is_undefined(operand) ? value_null() : value_load(operand), number;
    if (value_is_string(&old))
        return step_string(vm, old.string, is_increment, result);
    if (value_is_null(&old) && is_increment)
        return yield(result, value_int(1));
    if (old.type <= TYPE_TRUE)
        return raise_warning(vm, "%s on type %s has no effect, this will change in the next major version of PHP",
                             is_increment ? "Increment" : "Decrement", value_type_name(&old)) &&
               yield(result, old);
    if (vm_is_php5(vm) && !is_number(&old))
        return yield(result, value_retain(&old));
    if (operand_to_number(vm, &old, &number))
        return step_number(vm, number, is_increment, result);
    return throw_type_error(vm, "Cannot %s %s", is_increment ? "increment" : "decrement", value_type_name(&old));
}

bool arithmetic_apply(Vm *vm, Arithmetic operation, const Value *left, const Value *right, Value *result)
{
    if (operation == ARITHMETIC_INCREMENT || operation == ARITHMETIC_DECREMENT)
        return step_value(vm, value_target(left), operation == ARITHMETIC_INCREMENT, result);
    const Value *first = value_target(left), *second = value_target(right);
    switch (operation) {
    case ARITHMETIC_CONCAT:
        return concatenate(vm, left, right, result);
    case ARITHMETIC_ADD:
        if (value_is_array(first) && value_is_array(second))
            return yield(result, value_array(array_union(vm, first->array, second->array)));
        __attribute__((fallthrough));
    case ARITHMETIC_SUBTRACT:
    case ARITHMETIC_MULTIPLY:
    case ARITHMETIC_DIVIDE:
    case ARITHMETIC_POWER: {
        Value numbers[2];
        if (!operand_to_number(vm, left, &numbers[0]) || !operand_to_number(vm, right, &numbers[1]))
            return throw_unsupported(vm, operation, left, right);
        return apply_to_numbers(vm, operation, &numbers[0], &numbers[1], result);
    }
    case ARITHMETIC_AND:
    case ARITHMETIC_OR:
    case ARITHMETIC_XOR:
        if (value_is_string(first) && value_is_string(second))
            return yield(result, value_string(combine_strings(vm, operation, first->string, second->string)));
        __attribute__((fallthrough));
    default: {
        int64_t integers[2];
        if (!operand_to_int(vm, left, &integers[0]) || !operand_to_int(vm, right, &integers[1]))
            return throw_unsupported(vm, operation, left, right);
        return apply_to_integers(vm, operation, integers[0], integers[1], result);
    }
    }
}

bool arithmetic_bitwise_not(Vm *vm, const Value *operand, Value *result)
{
    operand = value_target(operand);
    if (is_number(operand)) {
        int64_t integer;
        return operand_to_int(vm, operand, &integer) && yield(result, value_int(~integer));
    }
    if (!value_is_string(operand))
        return throw_type_error(vm, "Cannot perform bitwise not on %s", value_describe(operand));
    String *inverted = string_allocate(vm, operand->string->length);
    for (size_t at = 0; at < inverted->length; at++)
        inverted->bytes[at] = (char)~operand->string->bytes[at];
    return yield(result, value_string(inverted));
}
