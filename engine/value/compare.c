/* compare.c: PHP's comparisons on any values. */
#include "base/number.h"
#include "value/convert.h"
#include "value/lazy.h"
#include "value/operators.h"
#include "value/php5.h"
#include "value/property.h"
#include "value/upcalls.h"
#include <math.h>

#define UNORDERED 1
#define PAIR(left, right) ((left) << 4 | (right))
#define ORDER(left, right) ((left) == (right) ? 0 : (left) < (right) ? -1 : 1)

static COLD int throw_too_deep(Vm *vm)
{
    if (!vm->exception)
        throw_error(vm, "Nesting level too deep - recursive dependency?");
    return UNORDERED;
}

static int compare_bytes(const String *left, const String *right)
{
    int order = bytes_compare(left->bytes, left->length, right->bytes, right->length);
    return ORDER(order, 0);
}

ALWAYS_INLINE bool parse_numeric(const Vm *vm, const String *string, Number *number)
{
    if ((uint8_t)string->bytes[0] > '9')
        return false;
    *number = number_parse(string->bytes, string->length);
    if (number->has_trailing_text && vm_is_php5(vm))
        *number = php5_parse_number(string);
    return number->kind != NUMBER_NONE && !number->has_trailing_text;
}

static int compare_strings(const Vm *vm, const String *left, const String *right)
{
    Number first, second;
    if (!parse_numeric(vm, left, &first) || !parse_numeric(vm, right, &second))
        return compare_bytes(left, right);
    if (first.kind == NUMBER_INT && second.kind == NUMBER_INT)
        return ORDER(first.integer, second.integer);
    if (first.kind == NUMBER_INT)
        return second.overflowed ? ORDER(0, second.real) : ORDER((double)first.integer, second.real);
    if (second.kind == NUMBER_INT)
        return first.overflowed ? ORDER(first.real, 0) : ORDER(first.real, (double)second.integer);
    /* Numbers that are too large to tell apart are compared as text. */
    if (first.real == second.real && ((first.overflowed && second.overflowed) || isinf(first.real)))
        return compare_bytes(left, right);
    return ORDER(first.real, second.real);
}

/* `number` is not NAN. */
static int compare_number_to_string(Vm *vm, const Value *number, const String *string)
{
    Number parsed;
    if (parse_numeric(vm, string, &parsed)) {
        if (value_is_int(number) && parsed.kind == NUMBER_INT)
            return ORDER(number->integer, parsed.integer);
        double first = value_is_int(number) ? (double)number->integer : number->real;
        double second = parsed.kind == NUMBER_INT ? (double)parsed.integer : parsed.real;
        return ORDER(first, second);
    }
    if (vm_is_php5(vm)) {
        Value text = value_string(string), converted = php5_to_number(vm, &text);
        return value_compare(vm, number, &converted);
    }
    String *text = value_to_string(vm, number);
    int order = compare_bytes(text, string);
    string_release(vm, text);
    return order;
}

/* Lets go of a container that was held only while PHP code could run, without making it a suspect. */
static void unpin(Vm *vm, const Value *value)
{
    if (value->is_counted && --value->counted->count == 0)
        counted_destroy(vm, value->counted);
}

/* How many elements two lists of one length start with that are the same int or the very same string. */
ALWAYS_INLINE uint32_t count_alike(const Array *left, const Array *right)
{
    uint32_t count = 0;

    if (!array_is_vector(left) || !array_is_vector(right))
        return 0;
    for (const Value *one = left->values, *other = right->values; count < left->count; count++, one++, other++)
        if (!mask_accepts(MAY_BE_INT | MAY_BE_STRING, one) || one->type != other->type ||
            one->integer != other->integer)
            break;
    return count;
}

static int compare_arrays(Vm *vm, const Array *left, const Array *right)
{
    if (left == right)
        return 0;
    if (left->count != right->count)
        return ORDER(left->count, right->count);
    if (stack_is_exhausted(vm->stack.machine_limit))
        return throw_too_deep(vm);
    vm_check_time(vm);
    Value pins[] = {value_array(array_retain(left)), value_array(array_retain(right))};
    int order = 0;
    for (ArrayEntry entry = {.next_position = count_alike(left, right)}; array_next_entry(left, &entry);) {
        vm_check_time(vm);
        const Value *other = array_find(right, entry.key);
        if ((order = other ? value_compare(vm, entry.value, other) : UNORDERED))
            break;
    }
    unpin(vm, &pins[0]);
    unpin(vm, &pins[1]);
    return order;
}

static int compare_slots(Vm *vm, const Object *left, const Object *right)
{
    for (uint32_t slot = 0; slot < left->class->slot_count; slot++) {
        vm_check_time(vm);
        const Value *first = &left->slots[slot], *second = &right->slots[slot];
        if (value_is_undefined(first) != value_is_undefined(second))
            return UNORDERED;
        int order = value_compare(vm, first, second);
        if (order)
            return order;
    }
    return 0;
}

static int compare_properties(Vm *vm, Object *left, Object *right)
{
    if (!left->dynamic && !right->dynamic && !object_is_lazy(left) && !object_is_lazy(right))
        return compare_slots(vm, left, right);
    if (!lazy_object_initialize(vm, left) || !lazy_object_initialize(vm, right))
        return UNORDERED;
    Array *first = object_standard_properties(vm, left, PURPOSE_VARIABLES);
    if (!first)
        return UNORDERED;
    Array *second = object_standard_properties(vm, right, PURPOSE_VARIABLES);
    int order = second ? compare_arrays(vm, first, second) : UNORDERED;
    array_release(vm, first);
    if (second)
        array_release(vm, second);
    return order;
}

/* Returns false if the object has no value of that type, which is no array, resource or null. */
static bool cast_for_comparison(Vm *vm, const Value *value, ValueType type, Value *cast)
{
    const Class *class = value->object->class;
    if (class->handlers->cast && class->handlers->cast(vm, value->object, type, cast))
        return true;
    if (type == TYPE_STRING) {
        String *text = class->special[SPECIAL_TO_STRING] ? value_to_string(vm, value) : NULL;
        *cast = text ? value_string(text) : value_null();
        return text != NULL;
    }
    if (type != TYPE_TRUE)
        raise_notice(vm, "Object of class %s could not be converted to %s", class_name(class),
                     type == TYPE_INT ? "int" : "float");
    *cast = type == TYPE_TRUE ? value_bool(true) : type == TYPE_INT ? value_int(1) : value_float(1);
    return true;
}

static int compare_object_to_other(Vm *vm, const Value *left, const Value *right)
{
    bool is_left = value_is_object(left);
    const Value *other = is_left ? right : left;
    ValueType type = value_is_bool(other) ? TYPE_TRUE : other->type;
    Value cast;
    if (type < TYPE_TRUE || type > TYPE_STRING || !cast_for_comparison(vm, is_left ? left : right, type, &cast))
        return is_left ? 1 : -1;
    int order = is_left ? value_compare(vm, &cast, other) : value_compare(vm, other, &cast);
    value_release(vm, &cast);
    return order;
}

int object_compare_standard(Vm *vm, const Value *left, const Value *right)
{
    if (left->type != right->type)
        return compare_object_to_other(vm, left, right);
    Object *first = left->object, *second = right->object;
    if (first == second)
        return 0;
    if (first->class != second->class)
        return UNORDERED;
    if ((first->flags & OBJECT_GUARD_COMPARE) || stack_is_exhausted(vm->stack.machine_limit))
        return throw_too_deep(vm);
    first->flags |= OBJECT_GUARD_COMPARE;
    int order = compare_properties(vm, first, second);
    first->flags &= ~OBJECT_GUARD_COMPARE;
    return order;
}

/* Comparing never warns about NAN. */
static bool truth_of(Vm *vm, const Value *value)
{
    return value_is_float(value) ? value->real != 0 : value_to_bool(vm, value);
}

static NOINLINE int compare_with_object(Vm *vm, const Value *left, const Value *right)
{
    const Class *class = (value_is_object(left) ? left : right)->object->class;
    if (left->type == right->type && left->object == right->object)
        return 0;
    if (left->type <= TYPE_NULL || right->type <= TYPE_NULL)
        return value_is_object(left) ? 1 : -1;
    if (value_is_bool(left) || value_is_bool(right))
        return truth_of(vm, left) - truth_of(vm, right);
    if (class->flags & (CLASS_ENUM | CLASS_NOT_COMPARABLE))
        return UNORDERED;
    Value pins[] = {value_retain(left), value_retain(right)};
    int order = (class->handlers->compare ?: object_compare_standard)(vm, &pins[0], &pins[1]);
    unpin(vm, &pins[0]);
    unpin(vm, &pins[1]);
    return order;
}

static NOINLINE int compare_unlike(Vm *vm, const Value *left, const Value *right)
{
    if (value_is_object(left) || value_is_object(right))
        return compare_with_object(vm, left, right);
    if (left->type <= TYPE_NULL && value_is_string(right))
        return right->string->length ? -1 : 0;
    if (value_is_string(left) && right->type <= TYPE_NULL)
        return left->string->length ? 1 : 0;
    if (left->type <= TYPE_TRUE || right->type <= TYPE_TRUE)
        return truth_of(vm, left) - truth_of(vm, right);
    if (value_is_array(left) || value_is_array(right))
        return value_is_array(left) ? 1 : -1;
    Value first = value_to_number(vm, left), second = value_to_number(vm, right);
    return value_compare(vm, &first, &second);
}

int value_compare(Vm *vm, const Value *left, const Value *right)
{
    left = value_target(left);
    right = value_target(right);
    switch (PAIR(left->type, right->type)) {
    case PAIR(TYPE_INT, TYPE_INT):
        return ORDER(left->integer, right->integer);
    case PAIR(TYPE_INT, TYPE_FLOAT):
        return ORDER((double)left->integer, right->real);
    case PAIR(TYPE_FLOAT, TYPE_INT):
        return ORDER(left->real, (double)right->integer);
    case PAIR(TYPE_FLOAT, TYPE_FLOAT):
        return ORDER(left->real, right->real);
    case PAIR(TYPE_STRING, TYPE_STRING):
        return left->string == right->string ? 0 : compare_strings(vm, left->string, right->string);
    case PAIR(TYPE_INT, TYPE_STRING):
        return compare_number_to_string(vm, left, right->string);
    case PAIR(TYPE_STRING, TYPE_INT):
        return -compare_number_to_string(vm, right, left->string);
    case PAIR(TYPE_FLOAT, TYPE_STRING):
        return isnan(left->real) ? UNORDERED : compare_number_to_string(vm, left, right->string);
    case PAIR(TYPE_STRING, TYPE_FLOAT):
        return isnan(right->real) ? UNORDERED : -compare_number_to_string(vm, right, left->string);
    case PAIR(TYPE_ARRAY, TYPE_ARRAY):
        return compare_arrays(vm, left->array, right->array);
    default:
        return compare_unlike(vm, left, right);
    }
}

ALWAYS_INLINE bool is_int_and_word(const Value *number, const Value *text)
{
    return value_is_int(number) && value_is_string(text) && !string_may_be_numeric(text->string);
}

bool value_loosely_equals(Vm *vm, const Value *left, const Value *right)
{
    if (value_is_string(left) && value_is_string(right) &&
        ((uint8_t)left->string->bytes[0] > '9' || (uint8_t)right->string->bytes[0] > '9'))
        return string_equals(left->string, right->string);
    if ((is_int_and_word(left, right) || is_int_and_word(right, left)) && !vm_is_php5(vm))
        return false;
    return value_compare(vm, left, right) == 0;
}

static NOINLINE bool arrays_are_identical(Vm *vm, const Array *left, const Array *right)
{
    if (stack_is_exhausted(vm->stack.machine_limit))
        return !throw_too_deep(vm);
    vm_check_time(vm);
    uint32_t start = count_alike(left, right);
    ArrayEntry other = {.next_position = start};
    for (ArrayEntry entry = other; array_next_entry(left, &entry);) {
        vm_check_time(vm);
        array_next_entry(right, &other);
        bool has_same_key = entry.key.string && other.key.string
                                ? string_equals(entry.key.string, other.key.string)
                                : entry.key.string == other.key.string && entry.key.index == other.key.index;
        if (!has_same_key || !value_is_identical(vm, entry.value, other.value))
            return false;
    }
    return true;
}

bool value_is_identical(Vm *vm, const Value *left, const Value *right)
{
    left = value_target(left);
    right = value_target(right);
    if (left->type != right->type)
        return left->type <= TYPE_NULL && right->type <= TYPE_NULL;
    switch (left->type) {
    case TYPE_FLOAT:
        return left->real == right->real;
    case TYPE_STRING:
        return string_equals(left->string, right->string);
    case TYPE_ARRAY:
        return left->array == right->array ||
               (left->array->count == right->array->count && arrays_are_identical(vm, left->array, right->array));
    default:
        return left->type <= TYPE_TRUE || left->integer == right->integer;
    }
}
