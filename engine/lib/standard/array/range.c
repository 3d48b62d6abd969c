/* range.c: range() and array_fill(), which make an array from nothing. */
#include "base/number.h"
#include "lib/standard/array/elements.h"
#include <math.h>
#include <stdlib.h>

BUILTIN(array_fill, "int $start_index, int $count, mixed $value: array")
{
    int64_t start = args[0].integer, count = args[1].integer;
    if (count < 0)
        return throw_argument_value(vm, 2, "must be greater than or equal to 0");
    if (count > INT32_MAX)
        return throw_argument_value(vm, 2, "is too large");
    if (count && start > INT64_MAX - count + 1)
        return throw_error(vm, "Cannot add element to the array as the next element is already occupied");

    Value value = value_load(&args[2]);
    bool is_packed = start >= 0 && start < count;
    Array *array = array_new(vm, is_packed ? start + count : count);
    if (is_packed) {
        for (Value *slot = array->values, *end = slot + start; slot < end; slot++)
            value_store(slot, value_undefined());
        for (Value *slot = array->values + start, *end = slot + count; slot < end; slot++)
            value_store(slot, value);
        array->count = count;
        array->used = start + count;
        if (value.is_counted)
            value.counted->count += count;
    } else {
        for (int64_t index = 0; index < count; index++)
            array_add_new(vm, &array, array_key_int(start + index), value_retain(&value));
    }
    return give(result, value_array(array));
}

/* An argument of range(). A single digit is both a byte and a number. */
typedef struct Bound {
    bool is_byte, is_number, is_float;
    uint8_t byte;
    int64_t integer;
    double real;
} Bound;

static bool read_number(Vm *vm, uint32_t argument, Value number, Bound *bound)
{
    bound->is_number = true;
    bound->is_float = value_is_float(&number);
    bound->integer = bound->is_float ? 0 : number.integer;
    bound->real = bound->is_float ? number.real : (double)number.integer;
    return isfinite(bound->real) || throw_argument_value(vm, argument, "must be a finite number, %s provided",
                                                         isnan(bound->real) ? "NAN" : "INF");
}

static bool read_bound(Vm *vm, uint32_t argument, const Value *value, Bound *bound)
{
    const char *label = argument == 1 ? "Argument #1 ($start)" : "Argument #2 ($end)";
    *bound = (Bound){0};
    if (!value_is_string(value))
        return read_number(vm, argument, *value, bound);
    const String *text = value->string;
    if (!text->length)
        return read_number(vm, argument, value_int(0), bound) &&
               builtin_warning(vm, "%s must not be empty, casted to 0", label);
    Number number = number_parse(text->bytes, text->length);
    bool is_numeric = number.kind != NUMBER_NONE && !number.has_trailing_text;
    bound->is_byte = text->length == 1 || !is_numeric;
    bound->byte = text->bytes[0];
    if (is_numeric)
        return read_number(vm, argument, value_to_number(vm, value), bound);
    return text->length == 1 || builtin_warning(vm, "%s must be a single byte, subsequent bytes are ignored", label);
}

/* Leaves the step's magnitude, as an integer if it has no fraction. */
static bool read_step(Vm *vm, const Value *value, Bound *step)
{
    if (value_is_int(value) && value->integer == INT64_MIN)
        return throw_argument_value(vm, 3, "must be greater than %ld", INT64_MIN);
    Value magnitude = value_is_int(value) ? value_int(labs(value->integer)) : value_float(fabs(value->real));
    if (value_is_float(&magnitude) && float_is_exact_int(magnitude.real))
        magnitude = value_int((int64_t)magnitude.real);
    return read_number(vm, 3, magnitude, step) && (step->real != 0 || throw_argument_value(vm, 3, "cannot be 0"));
}

static bool throw_step_too_large(Vm *vm)
{
    return throw_argument_value(vm, 3,
                                "must be less than the range spanned by argument #1 ($start) and argument #2 ($end)");
}

static bool give_integers(Vm *vm, int64_t start, int64_t end, uint64_t step, bool as_bytes, Value *result)
{
    int64_t low = start < end ? start : end, high = start < end ? end : start;
    uint64_t distance = (uint64_t)high - (uint64_t)low, steps = distance / step;
    if (distance && !steps)
        return throw_step_too_large(vm);
    if (steps >= ARRAY_MAX_SIZE - 1)
        return throw_value_error(vm,
                                 "The supplied range exceeds the maximum array size by %lu elements: start=%ld, "
                                 "end=%ld, step=%lu. Calculated size: %lu. Maximum size: %u.",
                                 steps - (ARRAY_MAX_SIZE - 1), low, high, step, steps, ARRAY_MAX_SIZE);
    Array *array = array_new(vm, steps + 1);
    uint64_t next = start, stride = start < end ? step : -step;
    for (Value *slot = array->values, *last = slot + steps; slot <= last; slot++, next += stride)
        value_store(slot, as_bytes ? value_byte(next) : value_int((int64_t)next));
    array->count = array->used = steps + 1;
    return give(result, value_array(array));
}

static bool give_floats(Vm *vm, double start, double end, double step, Value *result)
{
    double low = fmin(start, end), high = fmax(start, end), size = (high - low) / step + 1;
    if (low != high && high - low < step)
        return throw_step_too_large(vm);
    if (size >= ARRAY_MAX_SIZE)
        return throw_value_error(vm,
                                 "The supplied range exceeds the maximum array size by %.1f elements: start=%.1f, "
                                 "end=%.1f, step=%.1f. Max size: %u",
                                 size - ARRAY_MAX_SIZE, low, high, step, ARRAY_MAX_SIZE);
    uint32_t count = (uint32_t)round(size);
    Array *array = array_new(vm, count);
    for (uint32_t index = 0; index < count; index++) {
        double element = start < end ? start + index * step : start - index * step;
        if (element < low || element > high)
            break;
        array_push(vm, array, value_float(element));
    }
    return give(result, value_array(array));
}

/* For bounds that will be used as numbers. */
static bool warn_about_bytes(Vm *vm, const Bound *start, const Bound *end)
{
    if (start->is_number && end->is_number)
        return true;
    if (start->is_byte && end->is_byte)
        return builtin_warning(vm, "Argument #3 ($step) must be of type int when generating an array of characters, "
                                   "inputs converted to 0");
    const char *byte = start->is_byte ? "#1 ($start)" : "#2 ($end)",
               *other = start->is_byte ? "#2 ($end)" : "#1 ($start)";
    return builtin_warning(
        vm,
        "Argument %s must be a single byte string if argument %s is a single byte string, argument %s converted to 0",
        other, byte, byte);
}

BUILTIN(range, "string|int|float $start, string|int|float $end, int|float $step = 1: array")
{
    Bound start, end, step;
    if (!read_step(vm, &args[2], &step) || !read_bound(vm, 1, &args[0], &start) || !read_bound(vm, 2, &args[1], &end))
        return false;
    bool as_bytes = start.is_byte && end.is_byte && !step.is_float;
    bool as_floats = start.is_float || end.is_float || step.is_float;
    if (as_bytes) {
        start.integer = start.byte;
        end.integer = end.byte;
    } else if (!warn_about_bytes(vm, &start, &end)) {
        return false;
    }
    if ((as_floats ? start.real < end.real : start.integer < end.integer) && value_to_float(vm, &args[2]) < 0)
        return throw_argument_value(vm, 3, "must be greater than 0 for increasing ranges");
    return as_floats ? give_floats(vm, start.real, end.real, step.real, result)
                     : give_integers(vm, start.integer, end.integer, step.integer, as_bytes, result);
}
