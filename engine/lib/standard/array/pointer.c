/* pointer.c: current(), next() and the other functions of an array's own pointer. */
#include "lib/standard/array/elements.h"
#include "value/php5.h"

typedef enum Move {
    MOVE_NOWHERE,
    MOVE_TO_FIRST,
    MOVE_TO_LAST,
    MOVE_FORWARD,
    MOVE_BACK,
} Move;

/* Returns the position of an element, or `used`. */
ALWAYS_INLINE uint32_t position_after(const Array *array, uint32_t pointer, Move move)
{
    uint32_t position = array_pointed_position(array, pointer);
    if (move == MOVE_TO_FIRST)
        position = array_first_position(array);
    else if (move == MOVE_TO_LAST)
        position = array_last_position(array);
    else if (move == MOVE_FORWARD && position < array->used)
        position = array_skip_holes(array, position + 1);
    else if (move == MOVE_BACK && position < array->used)
        position = array_previous_position(array, position);
    return position < array->used ? position : array->used;
}

ALWAYS_INLINE bool give_entry(const Array *array, uint32_t position, bool wants_key, Value *result)
{
    if (position == array->used)
        return wants_key || give(result, value_bool(false));
    return give(result, wants_key ? array_key_value(array_key_at(array, position))
                                  : value_copy(array_value_at(array, position)));
}

/* An object's pointer is that of its dynamic properties, and counts all that are set, even private ones.
 * In PHP 5 it walks the elements of an ArrayObject. */
static COLD bool move_in_object(Vm *vm, Object *object, Move move, bool wants_key, Value *result)
{
    object_retain(object);
    Array *properties = NULL;
    if (builtin_error(vm, E_DEPRECATED, "Calling %s() on an object is deprecated",
                      vm->stack.frame->function->name->bytes))
        properties = (vm_is_php5(vm) ? object_properties : object_standard_properties)(vm, object, PURPOSE_ARRAY_CAST);
    if (properties) {
        if (!object->dynamic)
            object->dynamic = array_new_hash(vm, 0);
        uint32_t position = position_after(properties, object->dynamic->pointer, move);
        array_separate(vm, &object->dynamic)->pointer = position;
        give_entry(properties, position, wants_key, result);
        array_release(vm, properties);
    }
    object_release(vm, object);
    return properties != NULL;
}

ALWAYS_INLINE bool move_pointer(Vm *vm, Value *argument, Move move, bool wants_key, Value *result)
{
    Value *subject = value_target(argument);
    if (UNLIKELY(value_is_object(subject)))
        return move_in_object(vm, subject->object, move, wants_key, result);
    /* A pointer that has left a shared array starts over in the copy. */
    if ((move == MOVE_FORWARD || move == MOVE_BACK) && UNLIKELY(subject->array->pointer >= subject->array->used) &&
        subject->array->count)
        value_separate_array(vm, subject);
    uint32_t position = position_after(subject->array, subject->array->pointer, move);
    if (move != MOVE_NOWHERE && position != subject->array->pointer)
        (*value_separate_array(vm, subject))->pointer = position;
    return give_entry(subject->array, position, wants_key, result);
}

BUILTIN(end, "object|array &$array: mixed")
{
    return move_pointer(vm, args, MOVE_TO_LAST, false, result);
}

BUILTIN(prev, "object|array &$array: mixed")
{
    return move_pointer(vm, args, MOVE_BACK, false, result);
}

BUILTIN(next, "object|array &$array: mixed")
{
    return move_pointer(vm, args, MOVE_FORWARD, false, result);
}

BUILTIN(reset, "object|array &$array: mixed")
{
    return move_pointer(vm, args, MOVE_TO_FIRST, false, result);
}

BUILTIN(current, "object|array $array: mixed")
{
    return move_pointer(vm, args, MOVE_NOWHERE, false, result);
}
BUILTIN_ALIAS(pos, "pos", current, "", "object|array $array: mixed");

BUILTIN(key, "object|array $array: string|int|null")
{
    return move_pointer(vm, args, MOVE_NOWHERE, true, result);
}
