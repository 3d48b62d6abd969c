/* optimize.c: improvements that need a whole body. Folding and fusing happen earlier, as code is emitted. */
#include "compile/body.h"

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

void body_optimize(Body *body)
{
    for (uint32_t i = 0; i < body->instruction_count; i++)
        if (opcode_roles(body->instructions[i].opcode).a == ROLE_JUMP)
            thread_jump(body, &body->instructions[i]);
}
