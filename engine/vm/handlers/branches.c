/* branches.c: jumps and comparisons. */
#include "vm/handlers/handler.h"
#include "vm/handlers/numbers.h"
#include "vm/step.h"

#define LONGEST_BY_WORDS 64 /* longer strings are worth a call of memcmp() */

BODY(jump)
{
    BRANCH(true);
}
VARIANTS(JUMP, jump, X, X, X)

BODY(check_time)
{
    if (vm_is_watched(vm))
        GENERAL();
    NEXT();
}
VARIANTS(CHECK_TIME, check_time, X, X, X)

BODY(jump_if)
{
    Value *value = OPERAND(b);
    bool truth;

    if (LIKELY(value_is_bool(value)))
        BRANCH(value_is_true(value) == shape.mode);
    if (!IS_READABLE(b, value) || !find_truth(value, &truth))
        GENERAL();
    BRANCH_RELEASING(b, value, truth == shape.mode);
}
TEST_VARIANTS(JUMP_IF, jump_if, LT, X)

BODY(jump_if_filled)
{
    if (value_is_undefined(OPERAND(b)))
        BRANCH(!shape.mode);
    return jump_if(vm, frame, pc, shape);
}
TEST_VARIANTS(JUMP_IF_FILLED, jump_if_filled, L, X)

#define HOLDS(left, right) \
    (shape.opcode == OP_JUMP_IF_LESS      ? (left) < (right) \
     : shape.opcode == OP_JUMP_IF_AT_MOST ? (left) <= (right) \
                                          : (left) == (right))

int compare_scalars(Vm *vm, Frame *frame, const Instruction *pc)
{
    frame->pc = pc;
    int order = value_compare(vm, ANY_OPERAND(b), ANY_OPERAND(c));
    release_scalar(vm, frame, pc->b);
    release_scalar(vm, frame, pc->c);
    return order;
}

ALWAYS_INLINE bool is_byte(const Value *value)
{
    return value->tag == TYPE_STRING && value->string->length == 1;
}

/* Compared with a bool, any value counts as its truth. So it does with null, unless it is a string. */
ALWAYS_INLINE bool asks_for_truth(const Value *value, const Value *other)
{
    return value_is_bool(value) || (value_is_null(value) && !value_is_string(other));
}

/* Ends a test of two operands that may both be temporaries. The second must not be the last to hold its value. */
ALWAYS_INLINE const Instruction *branch_releasing_both(Vm *vm, Frame *frame, const Instruction *pc, const Shape shape,
                                                       const Value *left, const Value *right, bool is_taken)
{
    if (shape.c != KIND_T || !right->is_counted)
        BRANCH_RELEASING(b, left, is_taken);
    if (right->counted->count == 1 || vm_is_interrupted(vm))
        GENERAL();
    right->counted->count--;
    const Instruction *next = is_taken ? JUMP_TARGET() : pc + 1;
    if (DIES(b, left))
        return finish_release(vm, frame, pc, left->counted, next);
    DISPATCH(frame, next);
}

/* Whether `==` is plain for values that are not both scalars, and if so what it gives. */
ALWAYS_INLINE bool find_equality(const Value *left, const Value *right, bool *is_equal)
{
    bool left_truth, right_truth;

    if (value_is_object(left) && value_is_object(right)) {
        *is_equal = left->object == right->object;
        return *is_equal || left->object->class->flags & CLASS_ENUM;
    }
    if ((!asks_for_truth(left, right) && !asks_for_truth(right, left)) || !find_truth(left, &left_truth) ||
        !find_truth(right, &right_truth))
        return false;
    *is_equal = left_truth == right_truth;
    return true;
}

BODY(jump_on_scalars)
{
    bool is_equal;

    NEEDS_ROOM();
    if (shape.opcode == OP_JUMP_IF_EQUAL && find_equality(OPERAND(b), OPERAND(c), &is_equal))
        return branch_releasing_both(vm, frame, pc, shape, OPERAND(b), OPERAND(c), is_equal == shape.mode);
    if (!are_scalars(OPERAND(b), OPERAND(c)) || vm_is_interrupted(vm))
        GENERAL();
    if (HOLDS(compare_scalars(vm, frame, pc), 0) != shape.mode)
        NEXT();
    DISPATCH(frame, JUMP_TARGET());
}

BODY(jump_on_order)
{
    const Value *left = OPERAND(b), *right = OPERAND(c);

    if (LIKELY(value_is_int(left) && value_is_int(right)))
        BRANCH(HOLDS(left->integer, right->integer) == shape.mode);
    if (LIKELY(value_is_float(left) && value_is_float(right)))
        BRANCH(HOLDS(left->real, right->real) == shape.mode);
    /* Two digits have the same order as numbers and as bytes. */
    if (shape.opcode != OP_JUMP_IF_EQUAL && is_byte(left) && is_byte(right))
        BRANCH(HOLDS((uint8_t)left->string->bytes[0], (uint8_t)right->string->bytes[0]) == shape.mode);

    left = value_target(left);
    right = value_target(right);
    if (!value_is_number(left) || !value_is_number(right))
        return jump_on_scalars(vm, frame, pc, shape);
    if (value_is_int(left) && value_is_int(right))
        BRANCH(HOLDS(left->integer, right->integer) == shape.mode);
    BRANCH(HOLDS(number_as_float(left), number_as_float(right)) == shape.mode);
}
TEST_VARIANTS(JUMP_IF_LESS, jump_on_order, RK, RK)
TEST_VARIANTS(JUMP_IF_AT_MOST, jump_on_order, RK, RK)

BODY(jump_on_strings)
{
    Value *left = OPERAND(b), *right = OPERAND(c);

    if (!HAS_TYPE(b, left, TYPE_STRING) || !HAS_TYPE(c, right, TYPE_STRING) || vm_is_interrupted(vm))
        return shape.opcode == OP_JUMP_IF_EQUAL ? jump_on_scalars(vm, frame, pc, shape) : shape.general(vm, frame, pc);
    bool is_long = left->string->length > LONGEST_BY_WORDS && right->string->length == left->string->length;
    if (UNLIKELY(is_long) || (shape.c == KIND_T && right->is_counted))
        NEEDS_ROOM();
    bool is_same = is_long ? string_equals(left->string, right->string)
                           : left->string == right->string || string_equals_by_words(left->string, right->string);
    if (shape.opcode == OP_JUMP_IF_EQUAL && !is_same && string_may_be_numeric(left->string) &&
        string_may_be_numeric(right->string))
        return jump_on_scalars(vm, frame, pc, shape);
    if (!shape.again)
        RELEASE_STRING(c, right);
    if (DIES(b, left))
        return finish_release(vm, frame, pc, left->counted, is_same == shape.mode ? JUMP_TARGET() : pc + 1);
    if (is_same != shape.mode)
        NEXT();
    DISPATCH(frame, JUMP_TARGET());
}

BODY(jump_if_equal)
{
    if (value_is_string(OPERAND(b)))
        return jump_on_strings(vm, frame, pc, shape);
    if (value_is_bool(OPERAND(b)) && value_is_bool(OPERAND(c)))
        BRANCH((OPERAND(b)->type == OPERAND(c)->type) == shape.mode);
    return jump_on_order(vm, frame, pc, shape);
}
TEST_VARIANTS(JUMP_IF_EQUAL, jump_if_equal, LTK, LTK)

/* The two have the same type. Most comparisons of arrays are with `[]`. */
ALWAYS_INLINE bool needs_elements_compared(const Value *left, const Value *right)
{
    return value_is_array(left) && left->array != right->array && left->array->count == right->array->count;
}

BODY(jump_if_identical)
{
    Value *left = OPERAND(b), *right = OPERAND(c);

    if (LIKELY(value_is_int(left) && value_is_int(right)))
        BRANCH((left->integer == right->integer) == shape.mode);
    if (!IS_READABLE(b, left) || !IS_READABLE(c, right))
        GENERAL();
    if (left->type == right->type && value_is_string(left))
        return jump_on_strings(vm, frame, pc, shape);
    if (value_is_float(left) && value_is_float(right))
        BRANCH((left->real == right->real) == shape.mode);
    if (left->type == right->type && needs_elements_compared(left, right))
        GENERAL();
    bool is_same = left->type == right->type && (left->type <= TYPE_TRUE || left->integer == right->integer);
    return branch_releasing_both(vm, frame, pc, shape, left, right, is_same == shape.mode);
}
TEST_VARIANTS(JUMP_IF_IDENTICAL, jump_if_identical, LT, LTK)

BODY(jump_if_type)
{
    Value *value = OPERAND(b);

    if (!IS_READABLE(b, value))
        GENERAL();
    if (shape.fusion == FUSED_TWICE && !mask_accepts((uint32_t)pc->c, value) && pc[1].b == pc->b)
        pc++;
    BRANCH_RELEASING(b, value, mask_accepts((uint32_t)pc->c, value));
}
VARIANTS(JUMP_IF_TYPE, jump_if_type, X, LT, X)
FUSED_VARIANTS(JUMP_IF_TYPE, two, jump_if_type, FUSED_TWICE, X, L, X)

BODY(jump_if_holds)
{
    BRANCH(mask_accepts((uint32_t)pc->c, value_target(REGISTER_OF(b))));
}
VARIANTS(JUMP_IF_HOLDS, jump_if_holds, X, X, X)

BODY(jump_if_instance)
{
    Value *value = OPERAND(b);
    const Class *class = CLASS_OPERAND(c);

    if (UNLIKELY(!class && (shape.c != KIND_M || name_is_builtin(instruction_relative(pc, pc->c)))) ||
        !IS_READABLE(b, value))
        GENERAL();
    BRANCH_RELEASING(b, value, (class && value_is_a(value, class)) == shape.mode);
}
TEST_VARIANTS(JUMP_IF_INSTANCE, jump_if_instance, LT, MIT)

BODY(jump_if_declared)
{
    BRANCH((vm->symbols[((const Name *)instruction_relative(pc, pc->b))->symbol] != NULL) == shape.mode);
}
TEST_VARIANTS(JUMP_IF_DECLARED, jump_if_declared, X, X)

BODY(jump_unless_asserting)
{
    BRANCH(vm->assertions != 1);
}
VARIANTS(JUMP_UNLESS_ASSERTING, jump_unless_asserting, X, X, X)

BODY(switch_on)
{
    const Value *value = OPERAND(b), *distance;

    if (!mask_accepts(shape.mode, value) || vm_is_interrupted(vm))
        GENERAL();
    if (shape.mode == MAY_BE_INT)
        distance = array_find_int(OPERAND(c)->array, value->integer);
    else
        distance = array_find_name(OPERAND(c)->array, value->string);
    DISPATCH(frame, instruction_relative(pc, distance ? (int32_t)distance->integer : pc->a));
}
MODE_VARIANTS(SWITCH, on_int, switch_on, MAY_BE_INT, 0xff, X, R, K)
MODE_VARIANTS(SWITCH, on_string, switch_on, MAY_BE_STRING, 0xff, X, R, K)

BODY(recall_case)
{
    const Value *subject = value_target(REGISTER_OF(b));
    const InlineCache *entry = inline_cache_find(vm, frame, case_site(pc, subject), case_key(subject));

    if (UNLIKELY(!entry || vm_is_interrupted(vm)))
        NEXT();
    DISPATCH(frame, entry->pointer);
}
VARIANTS(RECALL_CASE, recall_case, X, X, X)

BODY(try_finally)
{
    REGISTER_OF(a)[0].word = REGISTER_OF(a)[1].word = TYPE_NULL;
    NEXT();
}
VARIANTS(TRY_FINALLY, try_finally, X, X, X)

BODY(call_finally)
{
    value_store(REGISTER_OF(b) + 1, shape.c == KIND_T ? value_load(REGISTER_OF(c)) : value_null());
    value_store(REGISTER_OF(b), value_pointer(pc + 1));
    DISPATCH(frame, JUMP_TARGET());
}
VARIANTS(CALL_FINALLY, call_finally, X, X, T)
VARIANTS(CALL_FINALLY, call_finally, X, X, N)

BODY(end_finally)
{
    const Value *resume = REGISTER_OF(a);

    if (value_is_object(resume))
        GENERAL();
    DISPATCH(frame, resume->type == TYPE_POINTER ? resume->pointer : pc + 1);
}
VARIANTS(END_FINALLY, end_finally, X, X, X)
