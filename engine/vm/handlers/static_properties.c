/* static_properties.c: the static properties that the inline caches know. An entry has the slot, and no type. */
#include "vm/handlers/updates.h"

#define FIND_STATIC_SLOT(operand, name) \
    const InlineCache *entry = FIND_MEMBER(name, USE_STATIC_PROPERTY, CLASS_OPERAND(operand)); \
    if (UNLIKELY(!entry)) \
        GENERAL(); \
    Value *slot = (Value *)entry->pointer

BODY(read_static)
{
    FIND_STATIC_SLOT(b, c);
    if (UNLIKELY(value_is_undefined(slot)))
        GENERAL();
    RESULT(value_copy(slot));
}
VARIANTS(STATIC_PROPERTY, read_static, LT, MIT, K)

BODY(place_static)
{
    FIND_STATIC_SLOT(b, c);
    if (!takes_writes_inside(slot))
        GENERAL();
    vm->place_owner = NULL;
    RESULT(value_place(slot));
}
MODE_VARIANTS(PLACE_STATIC, for_element, place_static, MODE_FOR_ELEMENT, MODE_FOR_ELEMENT, T, MIT, K)
MODE_VARIANTS(PLACE_STATIC, for_property, place_static, MODE_FOR_PROPERTY, MODE_FOR_PROPERTY, T, MIT, K)

BODY(refer_to_static)
{
    FIND_STATIC_SLOT(b, c);
    if (!value_is_reference(slot))
        GENERAL();
    RESULT(value_retain(slot));
}
MODE_VARIANTS(PLACE_STATIC, reference, refer_to_static, INTENT_REFERENCE, 0xff, T, MIT, K)

static NOINLINE bool accepts(Vm *vm, const Class *class, const String *name, const Value *value)
{
    const Property *property = table_find(class->properties, name);

    return mask_accepts(property->type.mask, value) || type_accepts(vm, &property->type, value, property->owner, NULL);
}

/* Whatever its type is, a property accepts another value like the one that it holds. */
ALWAYS_INLINE bool is_alike(const Value *value, const Value *held)
{
    return value->type == held->type && (!value_is_object(value) || value->object->class == held->object->class);
}

BODY(assign_static)
{
    Value *value = OPERAND(c);

    FIND_STATIC_SLOT(a, b);
    if (!IS_READABLE(c, value) || !MAY_ASSIGN_TO(slot))
        GENERAL();
    if (!is_alike(value, slot)) {
        NEEDS_ROOM();
        frame->pc = pc;
        if (!accepts(vm, CLASS_OPERAND(a), OPERAND(b)->string, value))
            GENERAL();
    }
    ASSIGN_WITH_RESULT(slot, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN_STATIC, plain, assign_static, 0, 0xff, MI, K, LTK)
BROAD_VARIANT(ASSIGN_STATIC, assign_static, MODE_BINDS, KIND_X, KIND_K, KIND_V)

BODY(update_static)
{
    FIND_STATIC_SLOT(a, b);
    return update_variable(vm, frame, pc, shape, slot, (1U << value_target(slot)->type) & MAY_BE_ANY);
}
UPDATE_VARIANTS(UPDATE_STATIC, update_static, MI, K)
STEP_VARIANTS(UPDATE_STATIC, update_static, MI, K)
MODE_VARIANTS(UPDATE_STATIC, append, update_static, ARITHMETIC_CONCAT, 0xff, MI, K, LTK)
BROAD_VARIANT(UPDATE_STATIC, update_static, 0, KIND_X, KIND_K, KIND_V | KIND_N)
