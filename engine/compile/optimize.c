/* optimize.c: improvements that need a whole body. Most others happen earlier, as code is emitted. */
#include "compile/body.h"
#include "value/operators.h"

#define LONGEST_BORROWING 24 /* instructions between a method's PREPARE_METHOD and its CALL */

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
    const Emitted *second = first->opcode == OP_ITERATE ? flow_jump_target(body, first) : first + 1;

    if (first->opcode == OP_LOAD && second->opcode == OP_LOAD && first->a.kind == OPERAND_TEMPORARY &&
        second->a.kind == OPERAND_TEMPORARY && second->a.index == first->a.index + 1)
        return by_kind(second->b, FUSED_LOAD_LOCAL, FUSED_LOAD_CONSTANT);
    if (first->opcode == OP_UPDATE && first->mode == ARITHMETIC_INCREMENT && second->opcode == OP_JUMP_IF_LESS &&
        second->mode && is_same_local(first->a, second->b))
        return by_kind(second->c, FUSED_LOOP_ON_LOCAL, FUSED_LOOP_ON_CONSTANT);
    if (first->opcode == OP_PREPARE_METHOD && second->opcode == OP_CALL && second->a.index == first->a.index &&
        !(second->mode & CALL_FROM_GENERATOR))
        return FUSED_CALL;
    if (first->opcode == OP_ITERATOR_OPEN && second->opcode == OP_JUMP)
        return FUSED_JUMP;
    if (first->opcode == OP_ITERATE && second->opcode == OP_ITERATOR_KEY && second->a.kind == OPERAND_LOCAL)
        return FUSED_KEY;
    if (first->opcode == OP_ITERATE && second->opcode == OP_ASSIGN && second->mode == MODE_BINDS &&
        second->a.kind == OPERAND_LOCAL && first->c.kind == OPERAND_TEMPORARY && second->c.index == first->c.index)
        return FUSED_BINDING;
    return first->opcode == second->opcode && first->b.kind == second->b.kind ? FUSED_TWICE : FUSED_NONE;
}

/* A constant that is loaded only to be returned is returned at once. */
static void return_constant(Emitted *load)
{
    const Emitted *next = load + 1;

    if (load->opcode == OP_LOAD && load->a.kind == OPERAND_TEMPORARY && load->b.kind == OPERAND_CONSTANT &&
        next->opcode == OP_RETURN && next->b.kind == OPERAND_TEMPORARY && next->b.index == load->a.index) {
        Operand constant = load->b;
        *load = *next;
        load->b = constant;
    }
}

static void describe_return(Emitted *emitted)
{
    uint32_t local_count = (uint32_t)(emitted->a.index - FRAME_HEADER_SIZE) / REGISTER_SIZE;

    emitted->mode = local_count < RETURN_FEW_LOCALS ? local_count + 1 : 0;
    if (emitted->b.kind == OPERAND_CONSTANT && value_is_int(&emitted->b.constant) &&
        (emitted->c.index & (MAY_BE_INT | MAY_BE_FLOAT)) == MAY_BE_FLOAT)
        emitted->b.constant = value_float((double)emitted->b.constant.integer);
    if (emitted->b.kind == OPERAND_CONSTANT && mask_accepts((uint32_t)emitted->c.index, &emitted->b.constant))
        emitted->mode |= RETURN_ACCEPTED;
}

/* Whether the name, which is of a function at the file's top level, is that of the body. */
static bool is_own_name(const Compiler *compiler, const Name *name)
{
    const Function *function = compiler->body->function;

    return !compiler->class && !(function->flags & (FUNCTION_ANONYMOUS | FUNCTION_SCRIPT | FUNCTION_INITIALIZER)) &&
           string_equals(function->name, name->text);
}

static void note_plain_call(Emitted *call)
{
    const Function *builtin = call->b.constant.pointer;

    if (!(builtin->flags & (FUNCTION_DEPRECATED | FUNCTION_NO_DISCARD)) &&
        function_takes_plainly(builtin, (uint32_t)call->c.index))
        call->mode |= (uint32_t)(call->c.index + 1) << CALL_PLAIN_SHIFT;
}

/* A class without a parent has its slots in the order that they are declared in, and so has every descendant. */
static void find_own_slot(const Compiler *compiler, Operand *object, Operand name)
{
    const Class *class = compiler->class;

    if (object->kind != OPERAND_THIS || !operand_is_string(name) || !compiler->body->has_this || !class ||
        !names_scope_is_known(compiler) || class->parent_name.text)
        return;
    const Property *property = table_find(class->properties, name.constant.string);
    if (!property || !property_needs_slot(property))
        return;
    const String *hooked = compiler->body->function->hooked_property;
    bool is_behind_hooks = hooked && string_equals(hooked, property->name);
    size_t offset = offsetof(Object, slots) + property->slot * sizeof(Value);
    if (offset > OWN_SLOT_OFFSET_MASK || (property_has_hooks(property) && !is_behind_hooks))
        return;
    object->kind = OPERAND_OWN_SLOT;
    object->index = (int32_t)(OWN_SLOT | offset | (property->type.mask & MAY_BE_ANY) << OWN_SLOT_TYPES_SHIFT |
                              (property->flags & MODIFIER_READONLY ? OWN_SLOT_READONLY : 0) |
                              (is_behind_hooks ? OWN_SLOT_BEHIND_HOOKS : 0));
}

static void locate_property(const Compiler *compiler, Emitted *emitted)
{
    switch (emitted->opcode) {
    case OP_PROPERTY:
    case OP_PROPERTY_QUIET:
    case OP_JUMP_IF_PROPERTY:
    case OP_PLACE_PROPERTY:
        find_own_slot(compiler, &emitted->b, emitted->c);
        break;
    case OP_ASSIGN_PROPERTY:
    case OP_UPDATE_PROPERTY:
        find_own_slot(compiler, &emitted->a, emitted->b);
        break;
    default:
        break;
    }
}

static bool may_change_local(Role role, Operand operand, Operand local)
{
    return role != ROLE_IN && role != ROLE_QUIET && is_same_local(operand, local);
}

/* Nothing but a call's own arguments can change a local of the caller's that is no reference and has no name. */
static void borrow_receiver(const Body *body, Emitted *prepare)
{
    const Emitted *end = body->instructions + body->instruction_count;

    if (prepare->b.kind != OPERAND_LOCAL || body->needs_variables || body->function->flags & FUNCTION_SCRIPT)
        return;
    for (const Emitted *next = prepare + 1; next < end && next <= prepare + LONGEST_BORROWING; next++) {
        OpcodeRoles roles = opcode_roles(next->opcode);
        if (next->opcode == OP_CALL && next->a.index == prepare->a.index)
            prepare->mode = MODE_BORROWS;
        if (prepare->mode ||
            ((next->opcode == OP_CALL_WITH || next->opcode == OP_CALLABLE) && next->a.index == prepare->a.index))
            return;
        if (may_change_local(roles.a, next->a, prepare->b) || may_change_local(roles.b, next->b, prepare->b) ||
            may_change_local(roles.c, next->c, prepare->b))
            return;
    }
}

static uint32_t locals_up_to(uint32_t count, Operand operand)
{
    return operand.kind == OPERAND_LOCAL && (uint32_t)operand.index >= count ? (uint32_t)operand.index + 1 : count;
}

/* Locals are numbered as they first appear, so an early return has only the first few to release: those that appear
 * before it, or before the end of the outermost loop that it is in. Only `finally` goes back other than by a jump. */
static void bound_returns(Compiler *compiler, Body *body)
{
    uint32_t *seen = arena_allocate(&compiler->arena, body->instruction_count * sizeof *seen);
    uint32_t count =
        body->function->parameter_count + !!(body->function->flags & FUNCTION_VARIADIC) + body->code->capture_count;
    bool has_finally = false;

    for (uint32_t i = 0; i < body->instruction_count; i++) {
        const Emitted *emitted = &body->instructions[i];
        seen[i] = count = locals_up_to(locals_up_to(locals_up_to(count, emitted->a), emitted->b), emitted->c);
        has_finally |= emitted->opcode == OP_TRY_FINALLY;
    }
    for (uint32_t i = body->instruction_count, loop_start = i; i-- > 0;) {
        Emitted *emitted = &body->instructions[i];
        if (i < loop_start && !has_finally)
            count = seen[i];
        if (emitted->a.kind == OPERAND_LABEL && emitted->a.label->position < loop_start)
            loop_start = emitted->a.label->position;
        if (emitted->opcode == OP_RETURN)
            emitted->a = operand_number(FRAME_HEADER_SIZE +
                                        (count < body->local_count ? count : body->local_count) * REGISTER_SIZE);
    }
}

void body_optimize(Compiler *compiler)
{
    Body *body = compiler->body;

    for (uint32_t i = 0; i < body->instruction_count; i++)
        if (body->instructions[i].opcode == OP_PREPARE_METHOD)
            borrow_receiver(body, &body->instructions[i]);
    flow_thread_jumps(compiler);
    bound_returns(compiler, body);
    flow_straighten(compiler);
    for (uint32_t i = 0; i < body->instruction_count; i++) {
        Emitted *emitted = &body->instructions[i];
        if (i + 1 < body->instruction_count)
            return_constant(emitted);
        locate_property(compiler, emitted);
        if (emitted->opcode == OP_CALL_BUILTIN)
            note_plain_call(emitted);
        else if (emitted->opcode == OP_CALL_FUNCTION && is_own_name(compiler, &emitted->b.name))
            emitted->mode |= CALL_RECURSES;
        else if (emitted->opcode == OP_RETURN)
            describe_return(emitted);
    }
}

void body_fuse(Body *body)
{
    for (uint32_t i = 0; i + 1 < body->instruction_count; i++)
        body->instructions[i].fusion = find_fusion(body, &body->instructions[i]);
}
