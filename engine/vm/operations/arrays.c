/* arrays.c: array literals, and reading elements. */
#include "value/array_edit.h"
#include "value/convert.h"
#include "value/property.h"
#include "vm/build_array.h"
#include "vm/iteration.h"
#include "vm/step.h"
#include "vm/string_offset.h"

OPERATION(NEW_ARRAY)
{
    size_t capacity = (size_t)step->pc->b;

    return step_gives(step, value_array(step_mode(step) ? array_new_hash(vm, capacity) : array_new(vm, capacity)));
}

OPERATION(BUILD_LIST)
{
    return step_gives(step, value_array(build_list(vm, STEP_REGISTER(b), (uint32_t)step->pc->c)));
}

OPERATION(BUILD_ARRAY)
{
    return step_gives(step, value_array(build_array(vm, STEP_DATA(c)->array, STEP_REGISTER(b))));
}

OPERATION(ADD_ELEMENT)
{
    ArrayKey key;

    if (!if_present(&step->b))
        return array_append(vm, &STEP_REGISTER(a)->array, step_take(&step->c));
    if (value_to_key(vm, &step->b, KEY_FOR_ACCESS, &key))
        array_set(vm, &STEP_REGISTER(a)->array, key, step_take(&step->c));
    return true;
}

/* Takes `value`. */
static bool add_unpacked(Vm *vm, Array **array, ArrayKey key, Value value)
{
    if (!key.string)
        return array_append(vm, array, value);
    array_set(vm, array, key, value);
    return true;
}

static void add_traversed(Vm *vm, Array **array, const Value *source)
{
    Iterator iterator;
    Value key, value;

    if (!iterator_open(vm, &iterator, source, false))
        return;
    while (!vm->exception && iterator_step(vm, &iterator, &key, &value)) {
        if (value_is_int(&key) || value_is_string(&key))
            add_unpacked(vm, array, value_is_int(&key) ? array_key_int(0) : array_key_string(key.string),
                         value_retain(&value));
        else
            throw_error(vm, "Keys must be of type int|string during array unpacking");
        value_release(vm, &key);
        value_release(vm, &value);
    }
    iterator_close(vm, &iterator);
}

OPERATION(ADD_ELEMENTS)
{
    Array **array = &STEP_REGISTER(a)->array;

    if (value_is_array(&step->b) && !(*array)->used && array_has_only_names(step->b.array)) {
        Array *copy = array_duplicate_with_room(vm, step->b.array, (*array)->capacity);
        copy->pointer = 0;
        value_replace(vm, STEP_REGISTER(a), value_array(copy));
        return true;
    }
    if (value_is_array(&step->b)) {
        array_reserve(vm, *array, step->b.array->count);
        ARRAY_FOREACH (step->b.array, entry)
            if (!add_unpacked(vm, array, entry.key, value_copy_element(entry.value)))
                return false;
        return true;
    }
    if (step_mode(step))
        return throw_error(vm, "Only arrays can be unpacked in constant expression");
    if (!value_is_object(&step->b) || !(step->b.object->class->flags & CLASS_TRAVERSABLE))
        return throw_exception(vm, value_is_object(&step->b) ? CLASS(TypeError) : CLASS(Error), 0,
                               "Only arrays and Traversables can be unpacked, %s given", value_describe(&step->b));
    add_traversed(vm, array, &step->b);
    return true;
}

static bool read_element(Vm *vm, Step *step, Intent intent)
{
    const Value *container = &step->b, *offset = &step->c;
    ArrayKey key;

    if (!if_present(offset))
        return throw_error(vm, "Cannot use [] for reading");
    if (value_is_string(container))
        return string_offset_read(vm, container->string, offset, intent, &step->result);
    if (value_is_object(container) && step_mode(step))
        return throw_error(vm, "Cannot use [] on objects in constant expression");
    if (value_is_object(container))
        return object_read_element(vm, container->object, offset, intent, &step->result);

    step_gives(step, value_null());
    if (!value_is_array(container))
        return intent == INTENT_QUIET ||
               raise_warning(vm, "Trying to access array offset on %s", value_describe(container));
    if (!value_to_key(vm, offset, KEY_FOR_ACCESS, &key))
        return false;
    const Value *element = array_find(container->array, key);
    if (element)
        return step_gives(step, value_copy(element));
    return intent == INTENT_QUIET || warn_of_undefined_key(vm, key);
}

static bool read_plain_element(Vm *vm, Step *step, Intent intent)
{
    read_element(vm, step, intent);
    value_unwrap(vm, &step->result);
    return true;
}

OPERATION(ELEMENT)
{
    return read_plain_element(vm, step, INTENT_READ);
}

OPERATION(ELEMENT_QUIET)
{
    return read_plain_element(vm, step, INTENT_QUIET);
}

OPERATION(LIST_ELEMENT)
{
    if (value_is_array(&step->b) || value_is_object(&step->b))
        return read_plain_element(vm, step, INTENT_READ);
    step_gives(step, value_null());
    return value_is_null(&step->b) || raise_warning(vm, "Cannot use %s as array", value_type_name(&step->b));
}

static bool has_element(Vm *vm, const Value *container, const Value *offset, Presence presence)
{
    ArrayKey key;

    if (value_is_object(container))
        return object_has_element(vm, container->object, offset, presence);
    if (value_is_string(container))
        return string_offset_exists(vm, container->string, offset, presence);
    if (!value_is_array(container) || !value_to_key(vm, offset, KEY_FOR_ISSET, &key))
        return false;
    const Value *element = array_find(container->array, key);
    return element && (presence == PRESENCE_SET ? !value_is_null(value_target(element)) : value_to_bool(vm, element));
}

OPERATION(JUMP_IF_ELEMENT)
{
    uint32_t mode = step_mode(step);

    return step_jumps_if(step,
                         has_element(vm, &step->b, &step->c, (Presence)(mode >> MODE_PRESENCE_SHIFT)) == (mode & 1));
}
