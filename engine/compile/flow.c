/* flow.c: straightening a body's jumps, so that its usual path runs few instructions and spans few lines of memory.
 *
 * Each instruction carries its own line and what is live at it, so instructions can move freely. */
#include "compile/body.h"

#define MAX_JUMP_HOPS 8 /* a loop of jumps has no end */

typedef enum Mark {
    MARK_REACHED = 1,
    MARK_TARGET = 2, /* by something other than the instruction before it */
} Mark;

typedef struct Flow {
    Compiler *compiler;
    Body *body;
    uint8_t *marks;    /* one an instruction */
    uint32_t *pending; /* positions that are marked, but whose successors are not */
    uint32_t pending_count;
} Flow;

const Emitted *flow_jump_target(const Body *body, const Emitted *jump)
{
    uint32_t position = jump->a.label->position;

    return position < body->instruction_count ? &body->instructions[position] : jump;
}

static bool is_jump(const Emitted *emitted)
{
    return opcode_roles(emitted->opcode).a == ROLE_JUMP;
}

static const Emitted *skip_jumps(const Body *body, const Emitted *emitted)
{
    for (int hop = 0; hop < MAX_JUMP_HOPS && emitted->opcode == OP_JUMP; hop++)
        emitted = flow_jump_target(body, emitted);
    return emitted;
}

static Operand label_before(Compiler *compiler, const Emitted *emitted)
{
    Label *label = label_new(compiler);

    label_place(compiler, label, (uint32_t)(emitted - compiler->body->instructions));
    return operand_label(label);
}

void flow_thread_jumps(Compiler *compiler)
{
    Body *body = compiler->body;

    for (Emitted *jump = body->instructions; jump < body->instructions + body->instruction_count; jump++) {
        if (!is_jump(jump))
            continue;
        for (int hop = 0; hop < MAX_JUMP_HOPS && flow_jump_target(body, jump)->opcode == OP_JUMP; hop++)
            jump->a = flow_jump_target(body, jump)->a;
        if (jump->opcode == OP_JUMP && flow_jump_target(body, jump)->opcode == OP_RETURN) {
            bool is_cold = jump->is_cold;
            *jump = *flow_jump_target(body, jump);
            jump->is_cold = is_cold;
        }
    }
}

/* Reaching */

static void reach(Flow *flow, uint32_t position, Mark marks)
{
    if (position >= flow->body->instruction_count)
        return;
    if (!flow->marks[position])
        flow->pending[flow->pending_count++] = position;
    flow->marks[position] |= MARK_REACHED | marks;
}

static void reach_successors(Flow *flow, uint32_t position)
{
    const Emitted *emitted = &flow->body->instructions[position];

    if (opcode_may_go_on(emitted->opcode))
        reach(flow, position + 1, emitted->opcode == OP_CALL_FINALLY ? MARK_TARGET : 0);
    if (emitted->a.kind == OPERAND_LABEL)
        reach(flow, emitted->a.label->position, MARK_TARGET);
    if (emitted->c.kind == OPERAND_LABEL)
        reach(flow, emitted->c.label->position, MARK_TARGET);
    if (emitted->opcode == OP_SWITCH) {
        const JumpTable *table = emitted->c.constant.pointer;
        ARRAY_FOREACH (table->cases, entry)
            reach(flow, table->labels[entry.value->integer]->position, MARK_TARGET);
    }
}

static void mark_instructions(Flow *flow)
{
    const Body *body = flow->body;

    memset(flow->marks, 0, body->instruction_count);
    reach(flow, 0, MARK_TARGET);
    for (uint32_t i = 0; i < body->live_count; i++)
        if (body->lives[i].target)
            reach(flow, body->lives[i].target->position, MARK_TARGET);
    while (flow->pending_count)
        reach_successors(flow, flow->pending[--flow->pending_count]);
}

/* Shortcuts where two ways to a value meet */

static bool consumes_result(const Emitted *consumer, const Emitted *producer)
{
    return producer->a.kind == OPERAND_TEMPORARY && consumer->b.kind == OPERAND_TEMPORARY &&
           consumer->b.index == producer->a.index;
}

static bool stores_result(const Emitted *store, const Emitted *producer)
{
    return store->opcode == OP_LOAD && store->a.kind == OPERAND_LOCAL && opcode_roles(producer->opcode).a == ROLE_SET &&
           consumes_result(store, producer);
}

/* A bool that is loaded only to be tested is a jump. */
static void decide_test(Flow *flow, Emitted *load)
{
    const Emitted *test = skip_jumps(flow->body, load + 1);

    if (load->opcode != OP_LOAD || load->b.kind != OPERAND_CONSTANT || !value_is_bool(&load->b.constant) ||
        test->opcode != OP_JUMP_IF || !consumes_result(test, load))
        return;
    load->opcode = OP_JUMP;
    load->a = value_is_true(&load->b.constant) == test->mode ? test->a : label_before(flow->compiler, test + 1);
    load->b = ABSENT;
}

/* A result that jumps to its assignment is assigned at once. */
static void store_before_jump(Flow *flow, Emitted *producer, Emitted *jump)
{
    const Emitted *store = flow_jump_target(flow->body, jump);

    if (!stores_result(store, producer))
        return;
    producer->a = store->a;
    jump->a = label_before(flow->compiler, store + 1);
}

static void take_shortcuts(Flow *flow)
{
    Emitted *instructions = flow->body->instructions;

    mark_instructions(flow);
    for (uint32_t i = 0; i + 1 < flow->body->instruction_count; i++) {
        decide_test(flow, &instructions[i]);
        if (instructions[i + 1].opcode == OP_JUMP && flow->marks[i + 1] == MARK_REACHED)
            store_before_jump(flow, &instructions[i], &instructions[i + 1]);
    }
}

/* Laying out */

/* Makes a test jump when it did not, and the other way round, if its opcode can. */
static bool invert_test(Emitted *test)
{
    if (test->opcode == OP_JUMP_IF_TYPE)
        test->c.index ^= MAY_BE_ANY;
    else if ((test->opcode >= OP_JUMP_IF && test->opcode <= OP_JUMP_IF_PROPERTY) || test->opcode == OP_JUMP_IF_DECLARED)
        test->mode ^= 1;
    else
        return false;
    return true;
}

/* Tells whether `emitted` can be left out, for which it may change the instruction that is kept `before` it.
 * `next` is the position of the instruction that comes after it. */
static bool leave_out(Emitted *before, const Emitted *emitted, bool is_target, uint32_t next)
{
    if (emitted->opcode == OP_JUMP && emitted->a.label->position == next)
        return true;
    if (is_target)
        return false;
    if (stores_result(emitted, before) ||
        (emitted->opcode == OP_JUMP && is_jump(before) && before->a.label->position == next && invert_test(before))) {
        before->a = emitted->a;
        return true;
    }
    return false;
}

/* Fills `order` with the positions of the hot or the cold instructions that are reached, and returns how many. */
static uint32_t list_reached(const Flow *flow, bool cold, uint32_t *order)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < flow->body->instruction_count; i++)
        if (flow->marks[i] && flow->body->instructions[i].is_cold == cold)
            order[count++] = i;
    return count;
}

/* The hot instructions move down in place, so only the cold ones need a copy. */
static void lay_out(Flow *flow)
{
    Vm *vm = flow->compiler->vm;
    Body *body = flow->body;
    size_t moved_size = (body->instruction_count + 1) * sizeof(uint32_t);
    uint32_t *moved_to = heap_allocate_zeroed(&vm->heap, moved_size), *order = flow->pending, kept_count = 0;

    mark_instructions(flow);
    uint32_t hot_count = list_reached(flow, false, order), cold_count = list_reached(flow, true, order + hot_count);
    Emitted *kept = body->instructions, *cold = vm_allocate(vm, cold_count * sizeof *cold);
    for (uint32_t i = 0; i < cold_count; i++)
        cold[i] = body->instructions[order[hot_count + i]];
    for (uint32_t i = 0, count = hot_count + cold_count, is_target = true; i < count; i++) {
        const Emitted *emitted = i < hot_count ? &body->instructions[order[i]] : &cold[i - hot_count];
        moved_to[order[i]] = kept_count;
        is_target |= flow->marks[order[i]] & MARK_TARGET;
        if (i > 0 && i + 1 < count && leave_out(&kept[kept_count - 1], emitted, is_target, order[i + 1]))
            continue;
        kept[kept_count++] = *emitted;
        is_target = false;
    }
    body->instruction_count = kept_count;
    for (Label *label = body->placed_labels; label; label = label->placed_before)
        label->position = moved_to[label->position];
    vm_free(vm, cold, cold_count * sizeof *cold);
    vm_free(vm, moved_to, moved_size);
}

void flow_straighten(Compiler *compiler)
{
    uint32_t count = compiler->body->instruction_count;
    size_t size = count * (sizeof(uint32_t) + sizeof(uint8_t));
    uint32_t *pending = vm_allocate(compiler->vm, size);
    Flow flow = {compiler, compiler->body, (uint8_t *)(pending + count), pending, 0};

    take_shortcuts(&flow);
    flow_thread_jumps(compiler);
    lay_out(&flow);
    vm_free(compiler->vm, pending, size);
}
