/* property_reads.c: reading and testing the declared properties that the inline caches know, and dynamic ones. */
#include "vm/handlers/properties.h"

/* Returns the plain slot that a variable names, or the dynamic property. */
ALWAYS_INLINE Value *find_by_name(Vm *vm, const Frame *frame, Object *object, const Value *name)
{
    const Property *property = value_is_string(name) && !is_record(object)
                                   ? inline_cache_learn_property(vm, frame, object->class, name->string, USE_READ)
                                   : NULL;

    return property ? &object->slots[property->slot] : find_dynamic(object, name);
}

ALWAYS_INLINE bool has_magic_isset(const Object *object, const Value *name)
{
    return object && object->class->special[SPECIAL_ISSET] && value_is_string(name);
}

/* Declares `slot` alone, for a property of either kind that is only read. For all but PROPERTY, what is missing is
 * null. */
#define FIND_READ_SLOT() \
    static const Value missing = {.type = TYPE_NULL}; \
    Object *object = find_object(frame, shape.b, REGISTER_OF(b)); \
    FIND_PROPERTY(b, c, USE_READ); \
    Value *slot = entry ? (Value *)((char *)object + entry->offset) : dynamic; \
    if (IS_ASIDE() && !dynamic && is_record(object) && shape.opcode != OP_PROPERTY) \
        slot = (Value *)&missing; \
    else if (UNLIKELY(!entry) && !dynamic) { \
        NEEDS_ROOM(); \
        if (object) \
            slot = shape.c == KIND_K ? find_dynamic(object, OPERAND(c)) : find_by_name(vm, frame, object, OPERAND(c)); \
        if (!slot && shape.opcode != OP_PROPERTY && (object ? is_missing(object, OPERAND(c)) : shape.c == KIND_K)) \
            slot = (Value *)&missing; \
        if ((shape.b == KIND_T && value_is_reference(REGISTER_OF(b))) || (shape.c == KIND_T && !slot)) \
            GENERAL(); \
        if (!slot && shape.opcode == OP_PROPERTY && may_have_accessor(object, OPERAND(c), SPECIAL_GET)) \
            return read_through_getter(vm, frame, pc, object); \
        if (!slot && shape.opcode != OP_PROPERTY && has_magic_isset(object, OPERAND(c))) \
            return shape.opcode == OP_PROPERTY_QUIET ? read_through_isset(vm, frame, pc, object) \
                                                     : test_through_isset(vm, frame, pc, object, shape.mode); \
        if (!slot) \
            GENERAL(); \
    }

BODY(read_property)
{
    FIND_READ_SLOT();
    if (UNLIKELY(value_is_undefined(slot)))
        GENERAL();
    RELEASE_STRING(c, OPERAND(c));
    RESULT_RELEASING(b, REGISTER_OF(b), value_copy(slot));
}
MODE_VARIANTS(PROPERTY, plain, read_property, 0, 0xff, LT, LTSP, K)
MODE_VARIANTS(PROPERTY, plain, read_property, 0, 0xff, LT, LTS, LT)
MODE_VARIANTS(PROPERTY_QUIET, plain, read_property, 0, 0xff, T, LTSP, K)
MODE_VARIANTS(PROPERTY_QUIET, plain, read_property, 0, 0xff, T, LTS, L)

BODY(test_property)
{
    FIND_READ_SLOT();
    if (!is_readable(KIND_L, &slot))
        GENERAL();
    bool is_present = !value_is_null(slot);
    if (shape.mode >> MODE_PRESENCE_SHIFT == PRESENCE_NOT_EMPTY && !find_truth(slot, &is_present))
        GENERAL();
    BRANCH_RELEASING(b, REGISTER_OF(b), is_present == (shape.mode & 1));
}
TEST_VARIANTS(JUMP_IF_PROPERTY, test_property, LTSP, K)
TEST_VARIANTS(JUMP_IF_PROPERTY, test_property, LTS, L)
MODE_VARIANTS(JUMP_IF_PROPERTY, empty, test_property, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT, 0xff, X, LTSP, K)
MODE_VARIANTS(JUMP_IF_PROPERTY, not_empty, test_property, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT | 1, 0xff, X, LTSP,
              K)
BROAD_VARIANT(JUMP_IF_PROPERTY, test_property, 0, KIND_X, KIND_R | KIND_S, KIND_L)
