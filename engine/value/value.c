/* value.c: references, and the names of types. */
#include "value/object.h"
#include "value/release.h"

Reference *reference_new(Vm *vm, Value value)
{
    Reference *reference = vm_allocate(vm, sizeof(Reference));
    reference->header = (Counted){1, TYPE_REFERENCE};
    reference->sources = NULL;
    value_store(&reference->value, value);
    return reference;
}

Reference *value_make_reference(Vm *vm, Value *slot)
{
    if (!value_is_reference(slot))
        value_store(slot,
                    value_reference(reference_new(vm, value_is_undefined(slot) ? value_null() : value_load(slot))));
    return slot->reference;
}

void value_unwrap(Vm *vm, Value *value)
{
    if (!value_is_reference(value))
        return;
    Reference *reference = value->reference;
    if (reference->header.count == 1) {
        value_store(value, value_load(&reference->value));
        reference_free(vm, reference);
    } else {
        value_store(value, value_retain(&reference->value));
        reference->header.count--;
    }
}

const char *value_type_name(const Value *value)
{
    static const char *const names[TYPE_POINTER + 1] = {
        [TYPE_UNDEFINED] = "null", [TYPE_NULL] = "null",   [TYPE_FALSE] = "bool",
        [TYPE_TRUE] = "bool",      [TYPE_INT] = "int",     [TYPE_FLOAT] = "float",
        [TYPE_STRING] = "string",  [TYPE_ARRAY] = "array", [TYPE_RESOURCE] = "resource",
    };
    value = value_target(value);
    return value_is_object(value) ? class_name(value->object->class) : names[value->type];
}

const char *value_describe(const Value *value)
{
    value = value_target(value);
    return value_is_true(value) ? "true" : value_is_false(value) ? "false" : value_type_name(value);
}
