/* properties.c: declared and static properties that the inline caches know. */
#include "vm/handlers/append.h"
#include "vm/handlers/numbers.h"

ALWAYS_INLINE Object *find_object(const Frame *frame, uint32_t kind, Value *operand)
{
    if (kind == KIND_S)
        return frame->this;
    return has_type(kind, &operand, TYPE_OBJECT) ? operand->object : NULL;
}

/* The object that a written operand leads to. One in a temporary must not die with it, so that is left out. */
ALWAYS_INLINE Object *find_written_object(const Frame *frame, uint32_t kind, Value *operand)
{
    if (kind == KIND_S)
        return frame->this;
    operand = find_place(kind, operand);
    return operand ? find_object(frame, KIND_L, operand) : NULL;
}

/* Declares `object`, its cache `entry` and the property's `slot`, or leaves for the general handler. */
#define FIND_SLOT(finder, operand) \
    Object *object = finder(frame, shape.operand, REGISTER_OF(operand)); \
    const InlineCache *entry = \
        shape.operand == KIND_S || object ? inline_cache_find(vm, frame, pc, object->class) : NULL; \
    if (UNLIKELY(!entry)) \
        GENERAL(); \
    Value *slot = (Value *)((char *)object + entry->offset)

BODY(read_property)
{
    FIND_SLOT(find_object, b);
    if (!is_readable(KIND_L, &slot))
        GENERAL();
    RESULT_RELEASING(b, REGISTER_OF(b), value_retain(slot));
}
VARIANTS(PROPERTY, read_property, LT, LTS, K)
VARIANTS(PROPERTY_QUIET, read_property, T, LTS, K)

BODY(test_property)
{
    FIND_SLOT(find_object, b);
    if (!is_readable(KIND_L, &slot))
        GENERAL();
    bool is_present = !value_is_null(slot);
    if (shape.mode >> MODE_PRESENCE_SHIFT == PRESENCE_NOT_EMPTY && !find_truth(slot, &is_present))
        GENERAL();
    BRANCH_RELEASING(b, REGISTER_OF(b), is_present == (shape.mode & 1));
}
TEST_VARIANTS(JUMP_IF_PROPERTY, test_property, LTS, K)
MODE_VARIANTS(JUMP_IF_PROPERTY, empty, test_property, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT, 0xff, X, LTS, K)
MODE_VARIANTS(JUMP_IF_PROPERTY, not_empty, test_property, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT | 1, 0xff, X, LTS,
              K)

BODY(place_property)
{
    FIND_SLOT(find_written_object, b);
    if (!value_is_object(slot) && (!value_is_array(slot) || entry->type_mask & INLINE_CACHE_READONLY))
        GENERAL();
    vm->place_owner = &object->header;
    RESULT(value_place(slot));
}
MODE_VARIANTS(PLACE_PROPERTY, for_element, place_property, MODE_FOR_ELEMENT, MODE_FOR_ELEMENT, T, LTS, K)
MODE_VARIANTS(PLACE_PROPERTY, for_property, place_property, MODE_FOR_PROPERTY, MODE_FOR_PROPERTY, T, LTS, K)

BODY(assign_property)
{
    Value *value = OPERAND(c);

    FIND_SLOT(find_written_object, a);
    if (!IS_READABLE(c, value))
        GENERAL();
    if (UNLIKELY(!mask_accepts(entry->type_mask, value))) {
        const InlineCache *accepted =
            value_is_object(value) ? inline_cache_find(vm, frame, type_check_site(pc), value->object->class) : NULL;
        if (!accepted || accepted->pointer != object->class)
            GENERAL();
    }
    if (slot->word == TYPE_UNDEFINED) {
        value_store(slot, TAKE(c, value));
        NEXT();
    }
    if (UNLIKELY(value_is_undefined(slot) || entry->type_mask & INLINE_CACHE_READONLY || value_is_reference(slot)))
        GENERAL();
    ASSIGN_AND_GO_ON(slot, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN_PROPERTY, plain, assign_property, 0, 0xff, LTS, K, LTK)

ALWAYS_INLINE const Instruction *update_slot(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                             Value *slot)
{
    if (shape.mode == ARITHMETIC_CONCAT && value_is_string(slot))
        return append_operand(vm, frame, pc, shape, slot);
    if (!number_update((Arithmetic)shape.mode, slot, OPERAND(c)))
        GENERAL();
    NEXT();
}

BODY(update_property)
{
    FIND_SLOT(find_written_object, a);
    if (entry->type_mask & INLINE_CACHE_READONLY)
        GENERAL();
    return update_slot(vm, frame, pc, shape, slot);
}
UPDATE_VARIANTS(UPDATE_PROPERTY, update_property, LTS, K)
MODE_VARIANTS(UPDATE_PROPERTY, append, update_property, ARITHMETIC_CONCAT, 0xff, LTS, K, LTK)

#define FIND_STATIC_SLOT(operand) \
    const InlineCache *entry = inline_cache_find(vm, frame, pc, CLASS_OPERAND(operand)); \
    if (UNLIKELY(!entry)) \
        GENERAL(); \
    Value *slot = (Value *)entry->pointer

BODY(read_static)
{
    FIND_STATIC_SLOT(b);
    if (!is_readable(KIND_L, &slot))
        GENERAL();
    RESULT(value_retain(slot));
}
VARIANTS(STATIC_PROPERTY, read_static, LT, MI, K)

BODY(place_static)
{
    FIND_STATIC_SLOT(b);
    if (!value_is_array(slot))
        GENERAL();
    vm->place_owner = NULL;
    RESULT(value_place(slot));
}
MODE_VARIANTS(PLACE_STATIC, for_element, place_static, MODE_FOR_ELEMENT, MODE_FOR_ELEMENT, T, MI, K)

/* Whatever its type is, it accepts another value like the one that it holds. */
BODY(assign_static)
{
    Value *value = OPERAND(c);

    FIND_STATIC_SLOT(a);
    if (!IS_READABLE(c, value) || value->type != slot->type || value_is_object(value))
        GENERAL();
    ASSIGN_AND_GO_ON(slot, TAKE(c, value));
}
MODE_VARIANTS(ASSIGN_STATIC, plain, assign_static, 0, 0xff, MI, K, LTK)

BODY(update_static)
{
    FIND_STATIC_SLOT(a);
    return update_slot(vm, frame, pc, shape, slot);
}
UPDATE_VARIANTS(UPDATE_STATIC, update_static, MI, K)
