/* assemble.c: from a finished body to bytecode, in which operands are byte offsets. */
#include "compile/body.h"

#define MAX_INSTRUCTIONS (1U << 23) /* so that notes and distances fit their fields */

/* A body's names and literals, each string and name once, so that running it reads fewer lines of memory. */
typedef struct Pool {
    Array *numbers; /* by string, and for a Name by its symbols */
    Name *names;
    Value *literals;
    uint32_t name_count, literal_count;
} Pool;

typedef struct Assembly {
    Compiler *compiler;
    const Body *body;
    const Name *names;
    Instruction *instructions;
} Assembly;

static int32_t temporary_offset(const Body *body, int32_t index)
{
    return FRAME_HEADER_SIZE + ((int32_t)body->local_count + index) * REGISTER_SIZE;
}

static int32_t distance(const Instruction *from, const void *to)
{
    return (int32_t)((const char *)to - (const char *)from);
}

static int32_t encode(Assembly *assembly, const Instruction *instruction, Operand operand)
{
    switch (operand.kind) {
    case OPERAND_CONSTANT:
        return distance(instruction, (const Value *)assembly->instructions - 1 - operand.index);
    case OPERAND_NAME:
        return distance(instruction, &assembly->names[operand.index]);
    case OPERAND_LOCAL:
        return FRAME_HEADER_SIZE + operand.index * REGISTER_SIZE;
    case OPERAND_TEMPORARY:
        return temporary_offset(assembly->body, operand.index);
    case OPERAND_THIS:
        return THIS_OPERAND;
    case OPERAND_NUMBER:
    case OPERAND_OWN_SLOT:
        return operand.index;
    case OPERAND_LABEL:
        return distance(instruction, &assembly->instructions[operand.label->position]);
    default:
        return ABSENT_OPERAND;
    }
}

static Operand resolve_jump_table(Compiler *compiler, uint32_t position, const JumpTable *table)
{
    ARRAY_FOREACH (table->cases, entry) {
        const Label *label = table->labels[entry.value->integer];
        entry.value->integer = ((int64_t)label->position - position) * (int64_t)sizeof(Instruction);
    }
    return operand_constant(fold_freeze(compiler, value_array(table->cases)));
}

static uint32_t pool_literal(Compiler *compiler, Pool *pool, Value literal)
{
    if (value_is_string(&literal)) {
        Value *known = array_find_or_add(compiler->vm, &pool->numbers, array_key_name(literal.string));
        if (value_is_int(known))
            return (uint32_t)known->integer;
        *known = value_int(pool->literal_count);
        literal.spare = array_key_string(literal.string).string ? string_hash(literal.string) : 0;
    }
    *ARENA_PUSH(&compiler->arena, pool->literals, pool->literal_count) = literal;
    return pool->literal_count - 1;
}

/* The same symbol can be written in two ways, and messages show the one that was used. */
static uint32_t pool_name(Compiler *compiler, Pool *pool, Name name)
{
    Value *known = array_find_or_add(compiler->vm, &pool->numbers, array_key_int(name.symbol));

    if (value_is_int(known) && memcmp(&pool->names[known->integer], &name, sizeof name) == 0)
        return (uint32_t)known->integer;
    *known = value_int(pool->name_count);
    *ARENA_PUSH(&compiler->arena, pool->names, pool->name_count) = name;
    return pool->name_count - 1;
}

/* Replaces a literal or a name by its number. */
static void pool_operand(Compiler *compiler, Pool *pool, Operand *operand)
{
    if (operand->kind == OPERAND_CONSTANT)
        operand->index = (int32_t)pool_literal(compiler, pool, value_load(&operand->constant));
    else if (operand->kind == OPERAND_NAME)
        operand->index = (int32_t)pool_name(compiler, pool, operand->name);
}

static Pool pool_operands(Compiler *compiler)
{
    Pool pool = {.numbers = array_empty()};

    for (uint32_t i = 0; i < compiler->body->instruction_count; i++) {
        Emitted *emitted = &compiler->body->instructions[i];
        if (emitted->opcode == OP_SWITCH)
            emitted->c = resolve_jump_table(compiler, i, emitted->c.constant.pointer);
        pool_operand(compiler, &pool, &emitted->a);
        pool_operand(compiler, &pool, &emitted->b);
        pool_operand(compiler, &pool, &emitted->c);
    }
    array_release(compiler->vm, pool.numbers);
    return pool;
}

static OperandKind encoded_kind(Operand operand)
{
    return operand.kind == OPERAND_LABEL ? OPERAND_NUMBER : operand.kind;
}

static void assemble_instruction(Assembly *assembly, Emitted emitted, Instruction *instruction, InstructionNote *note)
{
    InstructionShape shape = {emitted.opcode,          emitted.mode,           emitted.fusion, encoded_kind(emitted.a),
                              encoded_kind(emitted.b), encoded_kind(emitted.c)};

    instruction->handler = handler_for_shape(&shape, assembly->compiler->options.optimizes);
    instruction->a = encode(assembly, instruction, emitted.a);
    instruction->b = encode(assembly, instruction, emitted.b);
    instruction->c = encode(assembly, instruction, emitted.c);
    *note = (InstructionNote){emitted.opcode, emitted.mode, emitted.live, emitted.line};
}

static void assemble_instructions(Compiler *compiler, Bytecode *bytecode)
{
    const Body *body = compiler->body;
    Pool pool = pool_operands(compiler);

    bytecode->name_count = pool.name_count;
    bytecode->literal_count = pool.literal_count;
    bytecode->instruction_count = body->instruction_count;

    Name *names =
        compile_allocate(compiler, bytecode->name_count * sizeof(Name) + bytecode->literal_count * sizeof(Value) +
                                       bytecode->instruction_count * sizeof(Instruction));
    Value *literals = (Value *)(names + bytecode->name_count);
    Instruction *instructions = (Instruction *)(literals + bytecode->literal_count);
    InstructionNote *notes = compile_allocate(compiler, bytecode->instruction_count * sizeof *notes);
    Assembly assembly = {compiler, body, names, instructions};

    for (uint32_t i = 0; i < pool.name_count; i++)
        names[i] = pool.names[i];
    /* Backwards, so that the first instructions and their literals lie side by side. */
    for (uint32_t i = 0; i < pool.literal_count; i++)
        literals[pool.literal_count - 1 - i] = pool.literals[i];
    for (uint32_t i = 0; i < body->instruction_count; i++)
        assemble_instruction(&assembly, body->instructions[i], &instructions[i], &notes[i]);
    bytecode->names = names;
    bytecode->literals = literals;
    bytecode->instructions = instructions;
    bytecode->notes = notes;
}

static void assemble_lives(Compiler *compiler, Bytecode *bytecode)
{
    const Body *body = compiler->body;
    Live *lives = compile_allocate(compiler, body->live_count * sizeof *lives);

    for (uint32_t i = 0; i < body->live_count; i++) {
        const LiveEntry *entry = &body->lives[i];
        uint32_t target = entry->target ? entry->target->position : 0;
        lives[i] = (Live){entry->kind, (uint32_t)temporary_offset(body, entry->temporary), target, entry->outer};
    }
    bytecode->lives = lives;
    bytecode->live_count = body->live_count;
}

static uint32_t find_plain_counts(const Function *function)
{
    uint32_t counts = 0;

    if (function->flags & (UNUSUAL_FUNCTION | FUNCTION_VARIADIC))
        return 0;
    for (uint32_t count = function->required_count; count <= function->parameter_count && count < PLAIN_COUNT_LIMIT;
         count++)
        counts |= 1U << count;
    return counts;
}

void body_assemble(Compiler *compiler)
{
    Body *body = compiler->body;
    Bytecode *bytecode = compile_allocate(compiler, sizeof *bytecode);

    if (body->instruction_count > MAX_INSTRUCTIONS || body->live_count > MAX_INSTRUCTIONS)
        compile_fail(compiler, body->line, "Function is too large: it needs more than %u instructions",
                     MAX_INSTRUCTIONS);
    if (body->needs_variables) {
        bytecode->variables_offset = FRAME_HEADER_SIZE + body->local_count * REGISTER_SIZE;
        *ARENA_PUSH(&compiler->arena, body->local_names, body->local_count) = string_empty();
    }
    if (compiler->options.optimizes)
        body_optimize(compiler);
    body_add_time_checks(compiler);
    if (compiler->options.optimizes)
        body_fuse(body);
    assemble_instructions(compiler, bytecode);
    assemble_lives(compiler, bytecode);

    body->code->bytecode = bytecode;
    body->code->local_names = compile_keep(compiler, body->local_names, body->local_count * sizeof(String *));
    body->code->statics = compile_keep(compiler, body->statics, body->code->static_count * sizeof(StaticVariable));
    body->function->entry = bytecode->instructions;
    body->function->plain_counts = find_plain_counts(body->function);
    body->function->local_count = body->local_count;
    body->function->frame_size = (uint32_t)temporary_offset(body, body->temporary_count);
    if (body->code->static_count > 0 && !(body->function->flags & FUNCTION_ANONYMOUS))
        body->function->statics_symbol = symbol_new_anonymous(compiler->vm);
}
