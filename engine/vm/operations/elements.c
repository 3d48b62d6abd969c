/* elements.c: writing to elements, and inside them. */
#include "value/convert.h"
#include "value/operators.h"
#include "value/php5.h"
#include "value/property.h"
#include "vm/step.h"
#include "vm/string_offset.h"

static Value *container_of(const Step *step)
{
    return value_target(step->target.slot);
}

/* PHP 5 writes into an empty string as it does into null. */
static bool is_string_container(const Vm *vm, const Step *step)
{
    return value_is_string(container_of(step)) && !(vm_is_php5(vm) && container_of(step)->string->length == 0);
}

/* Makes an array of an undefined, null or false container. Returns whether it is an array afterwards. */
static bool make_array(Vm *vm, Step *step, Intent intent)
{
    if (value_is_undefined(container_of(step)) && step->target.local && intent != INTENT_WRITE &&
        intent != INTENT_REFERENCE && !warn_of_undefined_local(vm, step->frame, step->target.local))
        return false;

    Value *container = container_of(step);
    bool was_false = value_is_false(container);
    if (container->type > TYPE_FALSE && !value_is_array(container) &&
        !(vm_is_php5(vm) && value_is_string(container) && container->string->length == 0)) {
        if (!vm_is_php5(vm))
            throw_error(vm, intent == INTENT_UNSET ? "Cannot unset offset in a non-array variable"
                                                   : "Cannot use a scalar value as an array");
        else if (intent != INTENT_UNSET)
            raise_warning(vm, "Cannot use a scalar value as an array");
        return false;
    }
    if (!value_is_array(container) && intent != INTENT_UNSET) {
        if (!slot_admits_array(vm, step->target.slot))
            return false;
        value_replace(vm, container, value_array(array_new(vm, 0)));
    }
    if (was_false && !raise_deprecation(vm, "Automatic conversion of false to array is deprecated"))
        return false;
    return value_is_array(container_of(step));
}

/* Converts the offset and warns if its element is missing. Returns false if an error handler has meanwhile changed,
 * copied or dropped the array, which is unshared: then the write is given up, as in PHP. */
static bool prepare_key(Vm *vm, Step *step, const Value *offset, Intent intent, ArrayKey *key)
{
    Array *array = array_retain(container_of(step)->array);
    bool is_ready = value_to_key(vm, offset, KEY_FOR_ACCESS, key) &&
                    (intent != INTENT_UPDATE || array_find(array, *key) || warn_of_undefined_key(vm, *key)) &&
                    array->header.count == 2 && value_is_array(container_of(step)) &&
                    container_of(step)->array == array;

    counted_unpin(vm, &array->header);
    return is_ready;
}

/* Whether the offset was copied from the very variable that is written to, as in `$a[$a]`. */
static bool is_own_offset(Step *step, const Value *offset)
{
    int32_t operand = offset == &step->b ? step->pc->b : step->pc->c;

    return operand >= FRAME_HEADER_SIZE && !operand_is_this(operand) && !is_temporary(step->frame, operand) &&
           value_target(frame_register(step->frame, operand)) == container_of(step);
}

/* Finds or makes the element of the target, which is neither a string nor an object. Returns NULL where there is none
 * to write to: after a failure, for unset(), or because an error handler took the array away. */
static Value *find_element(Vm *vm, Step *step, const Value *offset, Intent intent)
{
    const Value new_array = value_array(array_empty());
    ArrayKey key;

    if (!value_is_array(container_of(step))) {
        if (!make_array(vm, step, intent))
            return NULL;
        if (offset && is_own_offset(step, offset))
            offset = &new_array;
    }
    Array **array = value_separate_array(vm, container_of(step));
    if (!offset)
        return array_append(vm, array, value_null()) ? array_value_at(*array, (*array)->used - 1) : NULL;
    if (!prepare_key(vm, step, offset, intent, &key))
        return NULL;
    array = &container_of(step)->array;
    return intent == INTENT_UNSET ? array_find(*array, key) : array_find_or_add(vm, array, key);
}

/* Fetches an object's element to write inside it, which only a reference or an object makes of any use. */
static bool fetch_overloaded(Vm *vm, Object *object, const Value *offset, Intent intent, Value *element)
{
    return object_read_element(vm, object, offset, intent, element) &&
           (value_is_reference(element) || value_is_object(element) ||
            raise_notice(vm, "Indirect modification of overloaded element of %s has no effect",
                         class_name(object->class)));
}

static bool place_in_object(Vm *vm, Step *step, Intent intent)
{
    Object *object = object_retain(container_of(step)->object);
    Value *result = &step->result;

    if (fetch_overloaded(vm, object, if_present(&step->c), intent, result) && intent == INTENT_REFERENCE)
        value_make_reference(vm, result);
    object_release(vm, object);
    return true;
}

OPERATION(PLACE_ELEMENT)
{
    uint32_t mode = step_mode(step);
    Intent intent = (Intent)(mode & MODE_VALUE_MASK);

    if (value_is_object(container_of(step)))
        return place_in_object(vm, step, intent);
    if (value_is_string(container_of(step)) && intent == INTENT_UNSET && !string_offset_is_acceptable(&step->c))
        return throw_error(vm, "Cannot unset string offsets");
    if (is_string_container(vm, step))
        return string_offset_refuse(vm, if_present(&step->c),
                                    mode & MODE_FOR_ELEMENT    ? "Cannot use string offset as an array"
                                    : mode & MODE_FOR_PROPERTY ? "Cannot use string offset as an object"
                                                               : "Cannot create references to/from string offsets");

    Value *element = find_element(vm, step, if_present(&step->c), intent);
    if (!element)
        return step_gives(step,
                          intent == INTENT_REFERENCE ? value_reference(reference_new(vm, value_null())) : value_null());
    if (intent == INTENT_REFERENCE) {
        value_make_reference(vm, element);
        return step_gives(step, value_retain(element));
    }
    step->result_owner = container_of(step)->counted;
    return step_gives(step, value_place(element));
}

static bool give_null_if_wanted(Step *step)
{
    return step_mode(step) & MODE_RESULT && step_gives(step, value_null());
}

static void bind_in_object(Vm *vm, Step *step, Object *object, uint32_t mode)
{
    const ObjectHandlers *handlers = object->class->handlers;
    const Value *offset = if_present(&step->b);

    if (handlers->bind_element && offset && value_is_reference(&step->c) &&
        handlers->bind_element(vm, object, offset, step->c.reference)) {
        if (mode & MODE_RESULT)
            step_gives(step, value_copy(&step->c));
    } else if (!vm->exception && fetch_overloaded(vm, object, offset, INTENT_WRITE, &step->result)) {
        throw_error(vm, "Cannot assign by reference to an array dimension of an object");
    }
}

static bool assign_in_object(Vm *vm, Step *step, uint32_t mode)
{
    Object *object = object_retain(container_of(step)->object);

    if (mode & MODE_BINDS)
        bind_in_object(vm, step, object, mode);
    else if (object_write_element(vm, object, if_present(&step->b), &step->c) && mode & MODE_RESULT)
        step_gives(step, step_take(&step->c));
    object_release(vm, object);
    return true;
}

OPERATION(ASSIGN_ELEMENT)
{
    uint32_t mode = step_mode(step);
    const Value *offset = if_present(&step->b);

    if (value_is_object(container_of(step)))
        return assign_in_object(vm, step, mode);
    if (is_string_container(vm, step) && mode & MODE_BINDS)
        return string_offset_refuse(vm, offset, "Cannot create references to/from string offsets");
    if (is_string_container(vm, step))
        return string_offset_write(vm, step->target.slot, offset, &step->c, mode & MODE_RESULT ? &step->result : NULL);

    Value *element = find_element(vm, step, offset, INTENT_WRITE);
    if (!element)
        return give_null_if_wanted(step);
    /* Only a notice or a typed reference runs PHP code before the store. */
    Counted *pinned =
        mode & MODE_BINDS || value_is_reference(element) ? &array_retain(container_of(step)->array)->header : NULL;
    place_assign(vm, element, NULL, mode, step_take(&step->c), &step->result);
    if (pinned)
        counted_unpin(vm, pinned);
    return true;
}

static bool update_in_object(Vm *vm, Step *step, uint32_t mode)
{
    Object *object = object_retain(container_of(step)->object);
    const Value *offset = if_present(&step->b), *operand = if_present(&step->c);
    Value old = value_null(), updated;

    if (!operand) {
        /* `++` fetches the element for writing, and never calls offsetSet(). */
        if (fetch_overloaded(vm, object, offset, INTENT_UPDATE, &old))
            place_update(vm, &old, NULL, mode, NULL, &step->result);
    } else if (object_read_element(vm, object, offset, INTENT_READ, &old) &&
               value_update(vm, &old, mode, operand, &updated)) {
        if (object_write_element(vm, object, offset, &updated) && mode & MODE_RESULT)
            step_gives(step, value_retain(&updated));
        value_release(vm, &updated);
    }
    value_release(vm, &old);
    object_release(vm, object);
    return true;
}

OPERATION(UPDATE_ELEMENT)
{
    uint32_t mode = step_mode(step);
    const Value *offset = if_present(&step->b), *operand = if_present(&step->c);

    if (value_is_object(container_of(step)))
        return update_in_object(vm, step, mode);
    if (is_string_container(vm, step))
        return string_offset_refuse(vm, offset,
                                    operand ? "Cannot use assign-op operators with string offsets"
                                            : "Cannot increment/decrement string offsets");

    Value *element = find_element(vm, step, offset, INTENT_UPDATE);
    if (!element)
        return give_null_if_wanted(step);
    Array *pinned = array_retain(container_of(step)->array);
    place_update(vm, element, NULL, mode, operand, &step->result);
    counted_unpin(vm, &pinned->header);
    return true;
}

OPERATION(UNSET_ELEMENT)
{
    ArrayKey key;

    if (value_is_object(container_of(step))) {
        Object *object = object_retain(container_of(step)->object);
        bool is_unset = object_unset_element(vm, object, &step->b);
        object_release(vm, object);
        return is_unset;
    }
    if (value_is_string(container_of(step)))
        return throw_error(vm, "Cannot unset string offsets");
    if (!value_is_array(container_of(step)) && !make_array(vm, step, INTENT_UNSET))
        return false;
    if (value_to_key(vm, &step->b, KEY_FOR_UNSET, &key) && value_is_array(container_of(step)))
        array_remove(vm, value_separate_array(vm, container_of(step)), key);
    return true;
}
