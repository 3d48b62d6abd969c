/* objects.c: the extension's exceptions, and the serialization that its classes have in common. */
#include "lib/date/objects.h"

EXTENSION(date);

BUILTIN_CLASS(DateError, "class DateError extends Error {}");
BUILTIN_CLASS(DateObjectError, "class DateObjectError extends DateError {}");
BUILTIN_CLASS(DateRangeError, "class DateRangeError extends DateError {}");
BUILTIN_CLASS(DateException, "class DateException extends Exception {}");
BUILTIN_CLASS(DateInvalidTimeZoneException, "class DateInvalidTimeZoneException extends DateException {}");
BUILTIN_CLASS(DateInvalidOperationException, "class DateInvalidOperationException extends DateException {}");
BUILTIN_CLASS(DateMalformedStringException, "class DateMalformedStringException extends DateException {}");
BUILTIN_CLASS(DateMalformedIntervalStringException,
              "class DateMalformedIntervalStringException extends DateException {}");
BUILTIN_CLASS(DateMalformedPeriodStringException, "class DateMalformedPeriodStringException extends DateException {}");

bool throw_unconstructed(Vm *vm, const Class *class)
{
    const Class *base = class;
    while (!(base->flags & CLASS_BUILTIN))
        base = base->parent;
    return throw_exception(vm, CLASS(DateObjectError), 0,
                           "Object of type %s%s has not been correctly initialized by calling parent::__construct() in "
                           "its constructor",
                           class_name(class), base == class ? "" : vm_format(vm, " (inheriting %s)", class_name(base)));
}

Array *fields_with_properties(Vm *vm, const Fields *fields, Object *object, Purpose purpose)
{
    Array *properties = object_standard_properties(vm, object, purpose);
    if (properties && fields->is_constructed(object))
        fields->add(vm, object, &properties);
    return properties;
}

bool fields_serialize(Vm *vm, const Fields *fields, Object *object, Value *result)
{
    if (!fields->is_constructed(object))
        return throw_unconstructed(vm, object->class);
    Array *properties = object_standard_properties(vm, object, PURPOSE_SERIALIZE);
    if (!properties)
        return false;
    Array *data = array_new_hash(vm, 0);
    fields->add(vm, object, &data);
    ARRAY_FOREACH (properties, entry)
        if (!array_find(data, entry.key))
            array_add_new(vm, &data, entry.key, value_copy_element(entry.value));
    array_release(vm, properties);
    return give(result, value_array(data));
}

static bool restore(Vm *vm, const Fields *fields, Object *object, const Array *data)
{
    return fields->restore(vm, object, data) ||
           (!vm->exception && throw_error(vm, "Invalid serialization data for %s object", fields->class_name));
}

static bool is_field(const Fields *fields, const String *name)
{
    for (const char *const *field = fields->names; *field; field++)
        if (string_is(name, *field))
            return true;
    return false;
}

/* Returns NULL for a private property of a class that the object is not of. */
static const Class *scope_of_property(const Object *object, const UnmangledName *name)
{
    const Class *class = object->class;
    while (class && name->class_name && *name->class_name != '*' && strcmp(class_name(class), name->class_name) != 0)
        class = class->parent;
    return class;
}

bool fields_unserialize(Vm *vm, const Fields *fields, Object *object, const Array *data)
{
    bool is_restored = restore(vm, fields, object, data);
    for (ArrayEntry entry = {0}; is_restored && array_next_entry(data, &entry);) {
        if (!entry.key.string || value_is_reference(entry.value) || is_field(fields, entry.key.string))
            continue;
        UnmangledName unmangled = property_unmangle(entry.key.string);
        const Class *scope = scope_of_property(object, &unmangled);
        String *name = string_new(vm, unmangled.bytes, unmangled.length);
        Value value = value_copy(entry.value);
        is_restored = !scope || property_write(vm, object, name, scope, &value);
        value_release(vm, &value);
        string_release(vm, name);
    }
    return is_restored;
}

bool fields_wake_up(Vm *vm, const Fields *fields, Object *object)
{
    Array *properties = object_properties(vm, object, PURPOSE_VARIABLES);
    if (!properties)
        return false;
    bool is_restored = restore(vm, fields, object, properties);
    array_release(vm, properties);
    return is_restored;
}

bool fields_set_state(Vm *vm, const Fields *fields, const Class *class, const Array *data, Value *result)
{
    Object *object = object_new(vm, class);
    return object && give(result, value_object(object)) && restore(vm, fields, object, data);
}
