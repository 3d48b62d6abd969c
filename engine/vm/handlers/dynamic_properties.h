/* dynamic_properties.h: finding, for a handler, the properties that no class declares. */
#pragma once
#include "value/property_access.h"
#include "vm/handlers/handler.h"

/* Whether it is a stdClass, whose properties are all dynamic. */
ALWAYS_INLINE bool is_record(const Object *object)
{
    return object->class == CLASS_IF_COMPILED(stdClass);
}

/* Returns a stdClass's property, or NULL if it has none of that name. That is a literal with its hash. */
ALWAYS_INLINE Value *find_in_record(const Object *record, const Value *name)
{
    const Array *properties = record->dynamic;

    return properties && !array_is_packed(properties) ? array_find_in_hash(properties, name->string, name->spare)
                                                      : NULL;
}

/* Whether find_in_record() can take the literal. A name that starts with a NUL is an error to use. */
ALWAYS_INLINE bool is_plain_name(const Value *name)
{
    return name->spare && name->string->bytes[0] != '\0';
}

/* Whether nothing in the class has a say about a property of that name, apart from magic methods. */
ALWAYS_INLINE bool is_undeclared(const Object *object, const Value *name)
{
    const Class *class = object->class;
    const ObjectHandlers *handlers = class->handlers;

    if (!value_is_string(name) || name->string->bytes[0] == '\0')
        return false;
    return is_record(object) || (!handlers->read_property && !handlers->write_property && !handlers->has_property &&
                                 !(class->properties->count && table_find(class->properties, name->string)));
}

/* Returns the dynamic property, if it exists. */
ALWAYS_INLINE Value *find_dynamic(const Object *object, const Value *name)
{
    return object->dynamic && is_undeclared(object, name) ? array_find_name(object->dynamic, name->string) : NULL;
}

ALWAYS_INLINE Value *find_writable_dynamic(const Object *object, const Value *name)
{
    return object->dynamic && object->dynamic->header.count == 1 ? find_dynamic(object, name) : NULL;
}

/* Whether isset() of the property is false for want of any. */
ALWAYS_INLINE bool is_missing(const Object *object, const Value *name)
{
    return !object->class->special[SPECIAL_ISSET] && !object->class->special[SPECIAL_GET] && !object_is_lazy(object) &&
           is_undeclared(object, name) && !object_find_dynamic(object, name->string);
}

/* Whether a property of that name is simply added if it is missing, as to a stdClass. */
ALWAYS_INLINE bool may_add_dynamic(const Object *object, const Value *name)
{
    const Class *class = object->class;

    return (class->flags & (CLASS_ALLOWS_DYNAMIC | CLASS_FORBIDS_DYNAMIC)) == CLASS_ALLOWS_DYNAMIC &&
           !class->special[SPECIAL_SET] && !object_is_lazy(object) && is_undeclared(object, name);
}
