/* properties.h: how handlers find an object's property. */
#pragma once
#include "value/property_access.h"
#include "vm/handlers/handler.h"

/* Whether it is a stdClass, whose properties are all dynamic. */
ALWAYS_INLINE bool is_record(const Object *object)
{
    return object->class == CLASS_IF_COMPILED(stdClass);
}

/* array_find_name() without a call, for a literal that has its hash. The table may be NULL. */
ALWAYS_INLINE Value *find_literal(const Array *table, const Value *name)
{
    return table && !array_is_packed(table) ? array_find_in_hash(table, name->string, name->spare) : NULL;
}

/* is_undeclared() without a call, for a literal. It may be false where that is true. */
ALWAYS_INLINE bool is_plainly_undeclared(const Object *object, const Value *name)
{
    const Class *class = object->class;

    return name->spare && name->string->bytes[0] != '\0' &&
           (is_record(object) || (class->handlers == &standard_handlers && !find_literal(class->properties, name)));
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

/* Declares the `entry` for a property of `object`, which is NULL if either is unknown. A descendant may have
 * put hooks on an own slot, so for one with hooks the copy with room asks the inline cache after all. */
#define FIND_ENTRY(operand, name, use) \
    const InlineCache own_slot = describe_own_slot((uint32_t)pc->operand), *entry = NULL; \
    if (shape.operand == KIND_P && UNLIKELY(object->class->flags & CLASS_HAS_HOOKS) && \
        !(pc->operand & OWN_SLOT_BEHIND_HOOKS) && object->class != frame->function->scope) \
        NEEDS_ROOM(); \
    if (shape.operand == KIND_P && shape.again) \
        entry = &own_slot; \
    else if (!IS_ASIDE() && (shape.name == KIND_K || value_is_string(OPERAND(name))) && \
             (is_this(shape.operand) || (object && (shape.aside || !is_record(object))))) \
        entry = FIND_MEMBER(name, use, object->class); \
    (void)0

/* The same, and declares the `dynamic` property that a literal names, or NULL. Only the copy aside looks for that. */
#define FIND_PROPERTY(operand, name, use) \
    if (shape.name == KIND_K && !is_this(shape.operand) && object && UNLIKELY(is_record(object))) \
        GO_ASIDE(); \
    FIND_ENTRY(operand, name, use); \
    if (shape.name == KIND_K && UNLIKELY(!entry) && object && object->dynamic) \
        GO_ASIDE(); \
    if (IS_ASIDE() && !object) \
        __builtin_unreachable(); \
    if (IS_ASIDE() && !is_plainly_undeclared(object, OPERAND(name))) \
        NEEDS_ROOM(); \
    Value *dynamic = IS_ASIDE() ? find_literal(object->dynamic, OPERAND(name)) : NULL
