/* emit.c: adding instructions to a body, and keeping track of what is live. */
#include "compile/body.h"

Body *body_enter(Compiler *compiler, Function *function, Code *code)
{
    Body *body = arena_allocate(&compiler->arena, sizeof *body);

    *body = (Body){
        .outer = compiler->body,
        .function = function,
        .code = code,
        .line = code->start_line,
        .is_reachable = true,
        .is_constant_expression = function->flags & FUNCTION_INITIALIZER,
        .local_indexes = array_empty(),
        .static_indexes = array_empty(),
        .labels = array_empty(),
    };
    ARENA_PUSH(&compiler->arena, body->lives, body->live_count)->kind = LIVE_CATCH; /* the end of every list */
    compiler->body = body;
    return body;
}

void body_leave(Compiler *compiler)
{
    Body *body = compiler->body;

    vm_free(compiler->vm, body->instructions, body->instruction_capacity * sizeof(Emitted));
    array_release(compiler->vm, body->local_indexes);
    array_release(compiler->vm, body->static_indexes);
    array_release(compiler->vm, body->labels);
    compiler->body = body->outer;
}

uint32_t body_static(Compiler *compiler, StaticVariable variable)
{
    Body *body = compiler->body;
    Value *index = array_find_or_add(compiler->vm, &body->static_indexes, array_key_name(variable.name));

    if (value_is_null(index)) {
        *index = value_int(body->code->static_count);
        *ARENA_PUSH(&compiler->arena, body->statics, body->code->static_count) = variable;
    }
    return (uint32_t)index->integer;
}

Operand body_local(Compiler *compiler, String *name)
{
    Body *body = compiler->body;
    Value *index = array_find_or_add(compiler->vm, &body->local_indexes, array_key_name(name));

    if (value_is_null(index)) {
        *index = value_int(body->local_count);
        *ARENA_PUSH(&compiler->arena, body->local_names, body->local_count) = name;
    }
    return (Operand){.kind = OPERAND_LOCAL, .index = (int32_t)index->integer};
}

Operand live_next(const Compiler *compiler)
{
    const LiveEntry *top = &compiler->body->lives[compiler->body->live];

    return operand_temporary(top->temporary + (int32_t)live_register_count(top->kind));
}

/* Equal lists share their entries, so a function has few of them however long it is. */
static uint32_t find_live_entry(const Body *body, LiveKind kind, int32_t temporary)
{
    uint32_t at = body->lives[body->live].first_inner;

    while (at && (body->lives[at].kind != kind || body->lives[at].temporary != temporary))
        at = body->lives[at].next_sibling;
    return at;
}

void live_reserve(Compiler *compiler, Operand first_register, int32_t count)
{
    if (first_register.index + count > compiler->body->temporary_count)
        compiler->body->temporary_count = first_register.index + count;
}

Operand live_push(Compiler *compiler, LiveKind kind, Operand first_register, Label *target)
{
    Body *body = compiler->body;
    uint32_t found = target ? 0 : find_live_entry(body, kind, first_register.index);

    if (!found) {
        found = body->live_count;
        LiveEntry *entry = ARENA_PUSH(&compiler->arena, body->lives, body->live_count);
        *entry = (LiveEntry){.kind = kind, .temporary = first_register.index, .target = target, .outer = body->live};
        if (!target) {
            entry->next_sibling = body->lives[body->live].first_inner;
            body->lives[body->live].first_inner = found;
        }
    }
    body->live = found;
    live_reserve(compiler, live_next(compiler), 0);
    return first_register;
}

void live_drop(Compiler *compiler, Operand operand)
{
    Body *body = compiler->body;

    if (operand.kind != OPERAND_TEMPORARY || body->live == 0)
        return;
    LiveEntry top = body->lives[body->live];
    body->live = top.outer;
    if (top.temporary == operand.index)
        return;
    compile_check_stack(compiler, compiler->tree);
    live_drop(compiler, operand);
    live_push(compiler, top.kind, operand_temporary(top.temporary), top.target);
}

static void consume(Compiler *compiler, Role role, Operand operand)
{
    if (role == ROLE_IN || role == ROLE_QUIET || role == ROLE_RAW || role == ROLE_PLACE || role == ROLE_CLASS)
        live_drop(compiler, operand);
}

static void consume_operands(Compiler *compiler, Opcode opcode, Operand a, Operand b, Operand c)
{
    OpcodeRoles roles = opcode_roles(opcode);

    consume(compiler, roles.c, c);
    consume(compiler, roles.b, b);
    consume(compiler, roles.a, a);
}

static void append(Compiler *compiler, Opcode opcode, uint32_t mode, Operand a, Operand b, Operand c)
{
    Body *body = compiler->body;

    if (!body->is_reachable)
        return;
    if (body->instruction_count == body->instruction_capacity) {
        size_t old_size = body->instruction_capacity * sizeof(Emitted);
        body->instruction_capacity += body->instruction_capacity / 4 + 4;
        body->instructions = heap_resize(&compiler->vm->heap, body->instructions, old_size,
                                         body->instruction_capacity * sizeof(Emitted));
    }
    body->instructions[body->instruction_count++] =
        (Emitted){opcode, mode, body->line, body->live, a, b, c, FUSED_NONE, body->cold_depth > 0};
    body->is_reachable = opcode_may_go_on(opcode);
}

void emit(Compiler *compiler, Opcode opcode, uint32_t mode, Operand a, Operand b, Operand c)
{
    consume_operands(compiler, opcode, a, b, c);
    append(compiler, opcode, mode, a, b, c);
}

Operand emit_opening(Compiler *compiler, LiveKind kind, Opcode opcode, uint32_t mode, Operand b, Operand c)
{
    consume_operands(compiler, opcode, ABSENT, b, c);
    append(compiler, opcode, mode, live_next(compiler), b, c);
    return live_push(compiler, kind, live_next(compiler), NULL);
}

Operand emit_result(Compiler *compiler, Opcode opcode, uint32_t mode, Operand b, Operand c)
{
    return emit_opening(compiler, LIVE_VALUE, opcode, mode, b, c);
}

void emit_jump(Compiler *compiler, Label *label)
{
    emit(compiler, OP_JUMP, 0, operand_label(label), ABSENT, ABSENT);
}

void emit_free(Compiler *compiler, Operand operand)
{
    if (operand.kind == OPERAND_TEMPORARY)
        emit(compiler, OP_FREE, 0, ABSENT, operand, ABSENT);
}

Operand emit_settle(Compiler *compiler, Operand operand)
{
    if (operand.kind == OPERAND_THIS)
        return emit_result(compiler, OP_THIS, INTENT_READ, ABSENT, ABSENT);
    if (operand.kind != OPERAND_TEMPORARY)
        return emit_result(compiler, OP_LOAD, 0, operand, ABSENT);
    live_drop(compiler, operand);
    if (live_next(compiler).index != operand.index)
        append(compiler, OP_MOVE, 0, live_next(compiler), operand, ABSENT);
    return live_push_value(compiler);
}

Operand emit_copy(Compiler *compiler, Operand operand)
{
    return operand.kind == OPERAND_TEMPORARY ? emit_result(compiler, OP_COPY, 0, operand, ABSENT) : operand;
}

void emit_store(Compiler *compiler, Operand local, Operand value)
{
    Body *body = compiler->body;

    if (compiler->options.optimizes && value.kind == OPERAND_TEMPORARY && body->is_reachable &&
        body->instruction_count > body->block_start) {
        Emitted *last = &body->instructions[body->instruction_count - 1];
        if (opcode_roles(last->opcode).a == ROLE_SET && last->a.kind == OPERAND_TEMPORARY &&
            last->a.index == value.index) {
            last->a = local;
            live_drop(compiler, value);
            return;
        }
    }
    emit(compiler, OP_LOAD, 0, local, value, ABSENT);
}

Label *label_new(Compiler *compiler)
{
    return arena_allocate(&compiler->arena, sizeof(Label));
}

void label_place(Compiler *compiler, Label *label, uint32_t position)
{
    if (!label->is_placed) {
        *label = (Label){.is_placed = true, .placed_before = compiler->body->placed_labels};
        compiler->body->placed_labels = label;
    }
    label->position = position;
}

void label_bind(Compiler *compiler, Label *label)
{
    Body *body = compiler->body;

    body->block_start = body->instruction_count;
    body->is_reachable = true;
    label_place(compiler, label, body->instruction_count);
}

void emit_cold_alternative(Compiler *compiler, Label *start, Label *end)
{
    emit_jump(compiler, end);
    label_bind(compiler, start);
    compiler->body->cold_depth++;
}

void emit_end_of_cold(Compiler *compiler, Label *end)
{
    emit_jump(compiler, end);
    compiler->body->cold_depth--;
    label_bind(compiler, end);
}
