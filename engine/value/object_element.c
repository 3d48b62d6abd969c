/* object_element.c: `$object[$offset]`, through a built-in class's handlers or the methods of ArrayAccess. */
#include "value/convert.h"
#include "value/property.h"
#include "value/upcalls.h"

static bool require_array_access(Vm *vm, const Object *object)
{
    return (object->class->flags & CLASS_ARRAY_ACCESS) ||
           throw_error(vm, "Cannot use object of type %s as array", class_name(object->class));
}

/* Asks offsetExists() or offsetGet(). The caller looks for an exception. */
static bool answers_true(Vm *vm, Object *object, SpecialMethod method, const Value *offset)
{
    Value answer;
    bool is_true =
        call_method(vm, object, object->class->special[method], 1, offset, &answer) && value_to_bool(vm, &answer);

    value_release(vm, &answer);
    return is_true;
}

bool standard_read_element(Vm *vm, Object *object, const Value *offset, Intent intent, Value *result)
{
    const Class *class = object->class;

    value_store(result, value_null());
    if (!require_array_access(vm, object))
        return false;

    Value key = offset ? value_copy(offset) : value_null();
    object_retain(object);
    if (intent >= INTENT_WRITE)
        call_method_for_reference(vm, object, class->special[SPECIAL_OFFSET_GET], 1, &key, result);
    else if (intent == INTENT_READ || answers_true(vm, object, SPECIAL_OFFSET_EXISTS, &key))
        call_method(vm, object, class->special[SPECIAL_OFFSET_GET], 1, &key, result);
    value_release(vm, &key);
    object_release(vm, object);
    if (LIKELY(!vm->exception))
        return true;
    value_replace(vm, result, value_null());
    return false;
}

bool standard_write_element(Vm *vm, Object *object, const Value *offset, const Value *value)
{
    Value arguments[] = {offset ? value_load(value_target(offset)) : value_null(), value_load(value_target(value))};

    return require_array_access(vm, object) &&
           call_method(vm, object, object->class->special[SPECIAL_OFFSET_SET], 2, arguments, NULL);
}

bool standard_has_element(Vm *vm, Object *object, const Value *offset, Presence presence)
{
    if (!require_array_access(vm, object))
        return false;

    Value key = value_copy(offset);
    object_retain(object);
    bool is_present = answers_true(vm, object, SPECIAL_OFFSET_EXISTS, &key) &&
                      (presence != PRESENCE_NOT_EMPTY || answers_true(vm, object, SPECIAL_OFFSET_GET, &key));
    value_release(vm, &key);
    object_release(vm, object);
    return is_present;
}

bool object_read_element(Vm *vm, Object *object, const Value *offset, Intent intent, Value *result)
{
    return (object->class->handlers->read_element ?: standard_read_element)(vm, object, offset, intent, result);
}

bool object_write_element(Vm *vm, Object *object, const Value *offset, const Value *value)
{
    return (object->class->handlers->write_element ?: standard_write_element)(vm, object, offset, value);
}

bool object_has_element(Vm *vm, Object *object, const Value *offset, Presence presence)
{
    return (object->class->handlers->has_element ?: standard_has_element)(vm, object, offset, presence);
}

bool standard_unset_element(Vm *vm, Object *object, const Value *offset)
{
    return require_array_access(vm, object) &&
           call_method(vm, object, object->class->special[SPECIAL_OFFSET_UNSET], 1, value_target(offset), NULL);
}

bool object_unset_element(Vm *vm, Object *object, const Value *offset)
{
    return (object->class->handlers->unset_element ?: standard_unset_element)(vm, object, offset);
}
