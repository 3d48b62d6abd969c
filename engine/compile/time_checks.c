/* time_checks.c: making long runs of code heed the time limit.
 *
 * The VM looks at it at calls and taken jumps. But one instruction can copy all of the request's memory, and a script
 * can have a million in a row. */
#include "compile/body.h"

#define RUN_LENGTH 256 /* instructions from one check to the next */

/* `new` and the call of a getter may skip their CALL and the FREE after it, and would skip a check there too. A
 * RECALL_CASE is known by its label, and a RESULT or a RECEIVE by its place. */
static bool may_follow_check(const Emitted *emitted)
{
    return emitted->opcode != OP_CALL && emitted->opcode != OP_FREE && emitted->opcode != OP_RECALL_CASE &&
           emitted->opcode != OP_RESULT && emitted->opcode != OP_RECEIVE;
}

void body_add_time_checks(Compiler *compiler)
{
    Vm *vm = compiler->vm;
    Body *body = compiler->body;
    uint32_t count = body->instruction_count, capacity = count + count / RUN_LENGTH, added = 0;

    if (count <= RUN_LENGTH)
        return;
    body->instructions = heap_resize(&vm->heap, body->instructions, body->instruction_capacity * sizeof(Emitted),
                                     capacity * sizeof(Emitted));
    body->instruction_capacity = capacity;
    const Emitted *old = memmove(body->instructions + capacity - count, body->instructions, count * sizeof(Emitted));
    uint32_t *moved_to = vm_allocate(vm, (count + 1) * sizeof *moved_to);
    for (uint32_t i = 0; i < count; i++) {
        Emitted emitted = old[i];
        moved_to[i] = i + added;
        if (i >= (added + 1) * RUN_LENGTH && may_follow_check(&emitted))
            body->instructions[i + added++] =
                (Emitted){OP_CHECK_TIME, 0, emitted.line, emitted.live, ABSENT, ABSENT, ABSENT, FUSED_NONE, false};
        body->instructions[i + added] = emitted;
    }
    moved_to[count] = body->instruction_count = count + added;
    for (Label *label = body->placed_labels; label; label = label->placed_before)
        label->position = moved_to[label->position];
    vm_free(vm, moved_to, (count + 1) * sizeof *moved_to);
}
