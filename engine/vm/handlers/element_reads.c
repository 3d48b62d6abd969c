/* element_reads.c: reading and testing the elements of arrays, and the bytes of strings. */
#include "vm/handlers/elements.h"

FINISH(give_element)
{
    if (!element && shape.opcode != OP_ELEMENT_QUIET)
        GENERAL();
    Value result = element ? value_copy(element) : value_null();
    RELEASE_KEY(c);
    if (shape.opcode == OP_LIST_ELEMENT)
        RESULT(result);
    RESULT_RELEASING(b, OPERAND(b), result);
}

BODY(read_from_object)
{
    Value *container = value_target(OPERAND(b));

    if (shape.opcode == OP_ELEMENT && !container->object->class->handlers->find_element)
        return read_through_offset_get(vm, frame, pc, container->object);
    NEEDS_ROOM();
    /* A constant expression may not look into an object. */
    Value *element = frame->function->flags & FUNCTION_INITIALIZER ? NULL : NATIVE_ELEMENT(container, c, false);
    if (!element)
        GENERAL();
    return give_element(vm, frame, pc, shape, OPERAND(c), element);
}

BODY(read_byte)
{
    Value *container = OPERAND(b);
    Value *offset = OPERAND(c);

    if (IS_ASIDE())
        __builtin_unreachable();
    if (shape.opcode == OP_ELEMENT_QUIET && container->type <= TYPE_FLOAT &&
        (shape.c == KIND_K || (shape.c == KIND_L && !value_is_undefined(offset))))
        RESULT(value_null());
    if (shape.opcode != OP_LIST_ELEMENT && shape.b != KIND_K && HAS_TYPE(b, container, TYPE_OBJECT))
        return read_from_object(vm, frame, pc, shape);
    if (shape.opcode == OP_LIST_ELEMENT || !HAS_TYPE(b, container, TYPE_STRING) || !HAS_TYPE(c, offset, TYPE_INT))
        GENERAL();
    uint64_t position = (uint64_t)offset->integer;
    if (UNLIKELY(position >= container->string->length)) {
        position += container->string->length;
        if (position >= container->string->length || vm->dialect == DIALECT_PHP5)
            GENERAL();
    }
    RESULT_RELEASING(b, container, value_byte((uint8_t)container->string->bytes[position]));
}

BODY(read_element)
{
    Value *container = OPERAND(b);

    if (!HAS_TYPE(b, container, TYPE_ARRAY))
        return read_byte(vm, frame, pc, shape);
    WITH_ELEMENT(container->array, c, give_element);
}
VARIANTS(ELEMENT, read_element, LT, LTK, LTK)
VARIANTS(ELEMENT_QUIET, read_element, T, LTK, LTK)
VARIANTS(LIST_ELEMENT, read_element, LT, T, K)

FINISH(branch_on_element)
{
    bool is_present = element && !value_is_null(value_target(element));

    if (is_present && shape.mode >> MODE_PRESENCE_SHIFT == PRESENCE_NOT_EMPTY &&
        !find_truth(value_target(element), &is_present))
        GENERAL();
    if (shape.c != KIND_T)
        BRANCH_RELEASING(b, OPERAND(b), is_present == (shape.mode & 1));
    if (vm_is_interrupted(vm))
        GENERAL();
    RELEASE_KEY(c);
    const Instruction *next = is_present == (shape.mode & 1) ? JUMP_TARGET() : pc + 1;
    if (DIES(b, OPERAND(b)))
        return finish_release(vm, frame, pc, OPERAND(b)->counted, next);
    DISPATCH(frame, next);
}

/* isset() and empty() of an element of what is no array. */
BODY(test_scalar)
{
    Value *container = OPERAND(b), *key = OPERAND(c);

    NEEDS_ROOM();
    if (shape.b != KIND_K && HAS_TYPE(b, container, TYPE_OBJECT)) {
        Value *element = NATIVE_ELEMENT(container, c, false);
        if (!element || value_is_null(value_target(element)))
            GENERAL();
        return branch_on_element(vm, frame, pc, shape, key, element);
    }
    if (!HAS_TYPE(c, key, TYPE_STRING) && !value_is_int(key))
        GENERAL();
    if (HAS_TYPE(b, container, TYPE_STRING) && value_is_int(key) && key->integer >= 0 &&
        shape.mode >> MODE_PRESENCE_SHIFT == PRESENCE_SET)
        BRANCH_RELEASING(b, container, ((uint64_t)key->integer < container->string->length) == (shape.mode & 1));
    if (container->type > TYPE_FLOAT)
        GENERAL();
    return branch_on_element(vm, frame, pc, shape, key, NULL);
}

BODY(test_element)
{
    Value *container = OPERAND(b);

    if (!HAS_TYPE(b, container, TYPE_ARRAY))
        return test_scalar(vm, frame, pc, shape);
    WITH_ELEMENT(container->array, c, branch_on_element);
}
TEST_VARIANTS(JUMP_IF_ELEMENT, test_element, LTK, LTK)
MODE_VARIANTS(JUMP_IF_ELEMENT, empty, test_element, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT, 0xff, X, LT, LTK)
MODE_VARIANTS(JUMP_IF_ELEMENT, not_empty, test_element, PRESENCE_NOT_EMPTY << MODE_PRESENCE_SHIFT | 1, 0xff, X, LT, LTK)

FINISH(give_existence)
{
    RELEASE_KEY(b);
    RESULT_RELEASING(c, OPERAND(c), value_bool(element != NULL));
}

BODY(key_exists)
{
    Value *container = OPERAND(c);

    if (!HAS_TYPE(c, container, TYPE_ARRAY))
        GENERAL();
    WITH_ELEMENT(container->array, b, give_existence);
}
MODE_VARIANTS(INTRINSIC, array_key_exists, key_exists, INTRINSIC_array_key_exists, 0xff, LT, LTK, LTK)
