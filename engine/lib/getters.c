/* getters.c: properties that are computed when they are read. */
#include "lib/mysqli/mysqli.h"
#include "vm/exception.h"

static const Getter *find_getter(const Getter *getters, const String *name)
{
    for (; getters->name; getters++)
        if (string_is(name, getters->name))
            return getters;
    return NULL;
}

/* What a closed object cannot give counts as not set. */
static Value get_quietly(Vm *vm, const Getter *getter, Object *object)
{
    Value value = value_null();

    if (getter->get(vm, object, NULL, &value))
        return value;
    object_release(vm, exception_take(vm));
    return value_undefined();
}

bool getters_read(Vm *vm, const Getter *getters, Object *object, String *name, const Class *scope, Intent intent,
                  Value *result)
{
    const Getter *getter = find_getter(getters, name);

    if (!getter)
        return standard_read_property(vm, object, name, scope, intent, result);
    *result = value_null();
    if (intent != INTENT_QUIET)
        return getter->get(vm, object, NULL, result);
    Value value = get_quietly(vm, getter, object);
    return value_is_undefined(&value) || give(result, value);
}

bool getters_write(Vm *vm, const Getter *getters, Object *object, String *name, const Class *scope, Value *value)
{
    if (find_getter(getters, name))
        return throw_error(vm, "Cannot write read-only property %s::$%s", class_name(object->class), name->bytes);
    return standard_write_property(vm, object, name, scope, value);
}

bool getters_have(Vm *vm, const Getter *getters, Object *object, String *name, const Class *scope, Presence presence)
{
    const Getter *getter = find_getter(getters, name);

    if (!getter || presence == PRESENCE_EXISTS)
        return getter || standard_has_property(vm, object, name, scope, presence);
    Value value = get_quietly(vm, getter, object);
    bool is_present = presence == PRESENCE_SET ? value.type > TYPE_NULL : value_to_bool(vm, &value);
    value_release(vm, &value);
    return is_present;
}

bool getters_place(Vm *vm, const Getter *getters, Object *object, String *name, const Class *scope, Intent intent,
                   Place *place)
{
    if (!find_getter(getters, name))
        return standard_property_place(vm, object, name, scope, intent, place);
    *place = (Place){.slot = &place->temporary};
    return getters_read(vm, getters, object, name, scope, INTENT_READ, place->slot);
}

Array *getters_list(Vm *vm, const Getter *getters, Object *object, Purpose purpose)
{
    Array *properties = object_standard_properties(vm, object, purpose);

    for (; properties && purpose == PURPOSE_DEBUG && getters->name; getters++) {
        Value value = get_quietly(vm, getters, object);
        if (!value_is_undefined(&value))
            array_set_text(vm, &properties, getters->name, value);
    }
    return properties;
}
