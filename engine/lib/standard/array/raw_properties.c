/* raw_properties.c: an object's properties by their mangled names. */
#include "lib/standard/array/raw_properties.h"
#include "value/convert.h"
#include "value/property_access.h"

bool raw_property_set(Vm *vm, Object *object, const String *mangled_name, Value value)
{
    const Property *property = declared_property(object->class, mangled_name);
    if (!property) {
        value_replace(vm, object_dynamic_place(vm, object, mangled_name), value);
        return true;
    }
    value_unwrap(vm, &value);
    if (type_is_declared(&property->type) && !type_check_property(vm, property, &value, false)) {
        value_release(vm, &value);
        return false;
    }
    Value old = object_take_slot(vm, object, property->slot, 0);
    value_store(&object->slots[property->slot], value);
    value_release(vm, &old);
    return true;
}

static bool load_property(Vm *vm, Object *object, const String *name, const Value *value)
{
    const Property *property = table_find(object->class->properties, name);
    if (property && !(property->flags & (MODIFIER_STATIC | MEMBER_VIRTUAL)))
        name = property->mangled_name;
    property = declared_property(object->class, name);
    if (property && (property->flags & MODIFIER_READONLY) && !value_is_undefined(&object->slots[property->slot]))
        return throw_property_readonly(vm, property, "modify");
    if (!property && !object_find_dynamic(object, name) && !property_may_be_added(vm, object, name))
        return false;
    return raw_property_set(vm, object, name, value_copy_element(value));
}

bool raw_properties_load(Vm *vm, Object *object, const Array *properties, bool skips_indexes)
{
    ARRAY_FOREACH (properties, entry) {
        if (skips_indexes && !entry.key.string)
            continue;
        String *name = entry.key.string ? string_retain(entry.key.string) : string_from_int(vm, entry.key.index);
        bool is_loaded = load_property(vm, object, name, entry.value);
        string_release(vm, name);
        if (!is_loaded)
            return false;
    }
    return true;
}

Array *raw_properties_save(Vm *vm, Object *object)
{
    Array *properties = object_standard_properties(vm, object, PURPOSE_ARRAY_CAST);
    Array *saved = array_new(vm, properties->count);
    ARRAY_FOREACH (properties, entry)
        array_set(vm, &saved, entry.key.string ? array_key_string(entry.key.string) : entry.key,
                  value_copy_element(entry.value));
    array_release(vm, properties);
    return saved;
}
