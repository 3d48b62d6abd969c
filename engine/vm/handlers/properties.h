/* properties.h: how handlers find an object's property. */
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

ALWAYS_INLINE bool may_have_accessor(const Object *object, const Value *name, SpecialMethod magic)
{
    return object && value_is_string(name) &&
           (object->class->special[magic] || object->class->flags & CLASS_HAS_HOOKS ||
            (magic == SPECIAL_GET && object->class->handlers->read_property));
}

ALWAYS_INLINE bool is_this(uint32_t kind)
{
    return kind == KIND_S || kind == KIND_P;
}

/* What an inline cache would say of an OPERAND_OWN_SLOT. */
ALWAYS_INLINE InlineCache describe_own_slot(uint32_t operand)
{
    _Static_assert(OWN_SLOT_READONLY >> OWN_SLOT_TYPES_SHIFT == INLINE_CACHE_READONLY, "one shift gives the mask");

    return (InlineCache){.offset = operand & OWN_SLOT_OFFSET_MASK, .type_mask = operand >> OWN_SLOT_TYPES_SHIFT};
}

/* Declares the `entry` for a property of `object`, which is NULL if either is unknown. A descendant may have
 * put hooks on an own slot, so for one with hooks the copy with room asks the inline cache after all. */
#define FIND_ENTRY(operand, name, use) \
    const InlineCache own_slot = describe_own_slot((uint32_t)pc->operand), *entry = NULL; \
    if (shape.operand == KIND_P && UNLIKELY(object->class->flags & CLASS_HAS_HOOKS) && \
        !(pc->operand & OWN_SLOT_BEHIND_HOOKS) && object->class != frame->function->scope) \
        NEEDS_ROOM(); \
    if (shape.operand == KIND_P && shape.again) \
        entry = &own_slot; \
    else if ((shape.name == KIND_K || value_is_string(OPERAND(name))) && \
             (is_this(shape.operand) || (object && (shape.aside || !is_record(object))))) \
        entry = FIND_MEMBER(name, use, object->class); \
    (void)0

ALWAYS_INLINE Object *find_object(const Frame *frame, uint32_t kind, Value *operand)
{
    if (is_this(kind))
        return frame->this;
    if (!has_type(kind, &operand, TYPE_OBJECT))
        return NULL;
    if (!operand->object)
        __builtin_unreachable();
    return operand->object;
}

/* Declares the `own` property of a stdClass that a literal names, or NULL. Only the copy aside looks for it. */
#define FIND_IN_RECORD(operand, name) \
    const bool may_be_record = !is_this(shape.operand) && shape.name == KIND_K; \
    if (may_be_record && object && UNLIKELY(is_record(object))) \
        GO_ASIDE(); \
    if (IS_ASIDE() && (!object || !is_record(object))) \
        __builtin_unreachable(); \
    if (IS_ASIDE() && !is_plain_name(OPERAND(name))) \
        NEEDS_ROOM(); \
    Value *own = IS_ASIDE() ? find_in_record(object, OPERAND(name)) : NULL
