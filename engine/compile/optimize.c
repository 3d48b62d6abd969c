/* optimize.c: improvements that need a whole body. Most others happen earlier, as code is emitted. */
#include "compile/body.h"
#include "value/operators.h"

#define MAX_JUMP_HOPS 8 /* a loop of jumps has no end */

static const Emitted *jump_target(const Body *body, const Emitted *jump)
{
    uint32_t position = jump->a.label->position;

    return position < body->instruction_count ? &body->instructions[position] : jump;
}

/* A jump to a jump goes straight to the end, and a jump to a return is that return. */
static void thread_jump(const Body *body, Emitted *jump)
{
    for (int hop = 0; hop < MAX_JUMP_HOPS && jump_target(body, jump)->opcode == OP_JUMP; hop++)
        jump->a = jump_target(body, jump)->a;
    if (jump->opcode == OP_JUMP && jump_target(body, jump)->opcode == OP_RETURN)
        *jump = *jump_target(body, jump);
}

static bool is_same_local(Operand left, Operand right)
{
    return left.kind == OPERAND_LOCAL && right.kind == OPERAND_LOCAL && left.index == right.index;
}

static Fusion by_kind(Operand operand, Fusion for_local, Fusion for_constant)
{
    return operand.kind == OPERAND_LOCAL ? for_local : operand.kind == OPERAND_CONSTANT ? for_constant : FUSED_NONE;
}

static Fusion find_fusion(const Body *body, const Emitted *first)
{
    const Emitted *second = first->opcode == OP_ITERATE ? jump_target(body, first) : first + 1;

    if (first->opcode == OP_LOAD && second->opcode == OP_LOAD && first->a.kind == OPERAND_TEMPORARY &&
        second->a.kind == OPERAND_TEMPORARY && second->a.index == first->a.index + 1)
        return by_kind(second->b, FUSED_LOAD_LOCAL, FUSED_LOAD_CONSTANT);
    if (first->opcode == OP_UPDATE && first->mode == ARITHMETIC_INCREMENT && second->opcode == OP_JUMP_IF_LESS &&
        second->mode && is_same_local(first->a, second->b))
        return by_kind(second->c, FUSED_LOOP_ON_LOCAL, FUSED_LOOP_ON_CONSTANT);
    if (first->opcode == OP_CHECK_ARGUMENT && second->opcode == OP_CHECK_ARGUMENT)
        return FUSED_CHECK;
    if (first->opcode == OP_ITERATE && second->opcode == OP_ITERATOR_KEY && second->a.kind == OPERAND_LOCAL)
        return FUSED_KEY;
    return FUSED_NONE;
}

void body_optimize(Body *body)
{
    for (uint32_t i = 0; i < body->instruction_count; i++)
        if (opcode_roles(body->instructions[i].opcode).a == ROLE_JUMP)
            thread_jump(body, &body->instructions[i]);
    for (uint32_t i = 0; i + 1 < body->instruction_count; i++)
        body->instructions[i].fusion = find_fusion(body, &body->instructions[i]);
}
