/* assignment.c: `=`, `=&`, the compound operators, `++`, `--` and unset(). */
#include "compile/body.h"
#include "compile/php5.h"
#include "value/operators.h"

_Static_assert(OP_ASSIGN_STATIC - OP_ASSIGN == 3 && OP_UPDATE_STATIC - OP_UPDATE == 3 &&
                   OP_UNSET_STATIC - OP_UNSET == 3,
               "each family of writes has its plain, element, property and static opcode in that order");

static bool is_plain_local(const Access *access)
{
    return access->root == ROOT_OPERAND && access->step_count == 0 && access->base.kind == OPERAND_LOCAL;
}

/* Emits the member of `family` that suits the access. */
static Operand emit_write(Compiler *compiler, Opcode family, uint32_t mode, const Access *access, Operand value)
{
    Intent intent = family == OP_UPDATE ? INTENT_UPDATE : family == OP_UNSET ? INTENT_UNSET : INTENT_WRITE;
    uint32_t line = compiler->body->line;

    if (access->step_count > 0) {
        const AccessStep *last = &access->steps[access->step_count - 1];
        Operand container = access_place(compiler, access, access->step_count - 1, intent);
        compiler->body->line = line;
        emit(compiler, family + (last->is_property ? 2 : 1), mode, container, last->key, value);
    } else if (access->root == ROOT_STATIC) {
        emit(compiler, family + 3, mode, access->base, access->name, value);
    } else {
        emit(compiler, family, mode, access_place(compiler, access, 0, intent), ABSENT, value);
    }
    return mode & MODE_RESULT ? emit_result(compiler, OP_RESULT, 0, ABSENT, ABSENT) : ABSENT;
}

Operand emit_assignment(Compiler *compiler, const Access *access, Operand value, bool is_used)
{
    if (!is_plain_local(access))
        return emit_write(compiler, OP_ASSIGN, is_used ? MODE_RESULT : 0, access, value);
    if (is_used)
        return emit_result(compiler, OP_ASSIGN_AND_COPY, 0, access->base, value);
    emit_store(compiler, access->base, value);
    return ABSENT;
}

Access prepare_target(Compiler *compiler, const Ast *target, Intent intent)
{
    Chain chain = {0};

    if (ast_is_this(target))
        compile_fail(compiler, target->line, intent == INTENT_UNSET ? "Cannot unset $this" : "Cannot re-assign $this");
    check_writable(compiler, target);
    return access_prepare(compiler, target, intent, &chain);
}

void assign_to(Compiler *compiler, const Ast *target, Operand value, bool binds)
{
    if (target->kind == AST_ARRAY) {
        if (php5_is_plain_list(compiler, target))
            php5_assign_list(compiler, php5_prepare_list(compiler, target), value);
        else
            destructure(compiler, target, value);
        emit_free(compiler, value);
        return;
    }
    Access access = prepare_target(compiler, target, INTENT_WRITE);
    if (binds)
        emit_write(compiler, OP_ASSIGN, MODE_BINDS, &access, value);
    else
        emit_assignment(compiler, &access, value, false);
}

/* In `$a[0][1] = $a` the right side is read before the left changes it. */
static Operand compile_assigned_value(Compiler *compiler, const Access *target, const Ast *node)
{
    Operand value = compile_expression(compiler, node);

    if (value.kind == OPERAND_LOCAL && target->step_count > 0 && target->base.kind == OPERAND_LOCAL &&
        target->base.index == value.index)
        return emit_settle(compiler, value);
    return value;
}

static Operand compile_list_assignment(Compiler *compiler, const Ast *list, const Ast *source, bool is_used)
{
    bool binds = list_has_references(compiler, list), is_php5 = php5_is_plain_list(compiler, list);

    if (!binds && !is_php5 && !is_used && destructure_literal(compiler, list, source))
        return ABSENT;
    ListTargets targets = is_php5 ? php5_prepare_list(compiler, list) : (ListTargets){0};

    if (binds && !ast_is_variable(source) && !ast_is_call(source))
        compile_fail(compiler, source->line, "Cannot assign reference to non referenceable value");
    Operand value =
        binds ? compile_reference(compiler, source) : emit_settle(compiler, compile_expression(compiler, source));
    if (binds && ast_is_call(source)) {
        Value notice = value_string(compile_format(compiler, "Attempting to set reference to non referenceable value"));
        value = emit_result(compiler, OP_ENSURE_REFERENCE, 0, value, operand_constant(notice));
    }
    if (is_php5)
        php5_assign_list(compiler, targets, value);
    else
        destructure(compiler, list, value);
    if (is_used)
        return binds ? emit_result(compiler, OP_LOAD_QUIET, 0, value, ABSENT) : value;
    emit_free(compiler, value);
    return ABSENT;
}

/* `$a = $a . $b` in a loop must not copy all of `$a` each time. */
static bool appends_to_itself(const Ast *target, const Ast *value)
{
    return ast_is_local(target) && value->kind == AST_BINARY && value->operation == OPERATOR_CONCAT &&
           ast_is_local(value->child[0]) && strcmp(target->text.bytes, value->child[0]->text.bytes) == 0;
}

Operand compile_assignment(Compiler *compiler, const Ast *node, bool is_used)
{
    const Ast *target = node->child[0];

    if (target->kind == AST_ARRAY)
        return compile_list_assignment(compiler, target, node->child[1], is_used);

    Access access = prepare_target(compiler, target, INTENT_WRITE);
    if (!is_used && appends_to_itself(target, node->child[1]))
        return emit_write(compiler, OP_UPDATE, ARITHMETIC_CONCAT, &access,
                          compile_expression(compiler, node->child[1]->child[1]));
    Operand value = compile_assigned_value(compiler, &access, node->child[1]);
    compiler->body->line = target->line;
    return emit_assignment(compiler, &access, value, is_used);
}

Operand compile_reference_assignment(Compiler *compiler, const Ast *node, bool is_used)
{
    const Ast *source = node->child[1];
    Access access = prepare_target(compiler, node->child[0], INTENT_WRITE);

    if (ast_is_globals(source) && !compiles_php5(compiler))
        compile_fail(compiler, source->line, "Cannot acquire reference to $GLOBALS");
    Operand reference = compile_reference(compiler, source);
    return emit_write(compiler, OP_ASSIGN, MODE_BINDS | (is_used ? MODE_RESULT : 0), &access, reference);
}

static Access copy_access(Compiler *compiler, const Access *access)
{
    Access copy = *access;

    copy.base = emit_copy(compiler, access->base);
    copy.name = emit_copy(compiler, access->name);
    copy.steps = arena_allocate(&compiler->arena, access->step_count * sizeof(AccessStep));
    for (uint32_t i = 0; i < access->step_count; i++) {
        if (access->steps[i].key.kind == OPERAND_ABSENT)
            compile_fail(compiler, access->steps[i].line, "Cannot use [] for reading");
        copy.steps[i] = access->steps[i];
        copy.steps[i].key = emit_copy(compiler, access->steps[i].key);
    }
    return copy;
}

static void free_access(Compiler *compiler, const Access *access)
{
    emit_free(compiler, access->base);
    emit_free(compiler, access->name);
    for (uint32_t i = 0; i < access->step_count; i++)
        emit_free(compiler, access->steps[i].key);
}

static Operand compile_coalescing_assignment(Compiler *compiler, const Ast *node, bool is_used)
{
    Label *is_set = label_new(compiler), *end = label_new(compiler);
    Access access = prepare_target(compiler, node->child[0], INTENT_WRITE);
    Access copy = copy_access(compiler, &access);
    Operand old = access_read(compiler, &copy, copy.step_count, INTENT_QUIET);

    if (old.kind == OPERAND_LOCAL)
        old = emit_result(compiler, OP_LOAD_QUIET, 0, old, ABSENT);
    emit(compiler, OP_JUMP_IF_HOLDS, 0, operand_label(is_set), old, operand_number(MAY_BE_ANY & ~MAY_BE_NULL));
    uint32_t live_if_set = compiler->body->live;

    live_drop(compiler, old);
    Operand value = compile_assigned_value(compiler, &access, node->child[1]);
    emit_assignment(compiler, &access, value, is_used);
    emit_jump(compiler, end);

    label_bind(compiler, is_set);
    compiler->body->live = live_if_set;
    free_access(compiler, &access);
    if (!is_used)
        emit_free(compiler, old);
    Operand result = is_used ? emit_settle(compiler, old) : ABSENT;
    label_bind(compiler, end);
    return result;
}

static Operand compile_increment(Compiler *compiler, const Ast *node, bool is_used)
{
    bool adds = node->kind == AST_PRE_INCREMENT || node->kind == AST_POST_INCREMENT;
    bool is_postfix = is_used && (node->kind == AST_POST_INCREMENT || node->kind == AST_POST_DECREMENT);
    uint32_t mode = (adds ? ARITHMETIC_INCREMENT : ARITHMETIC_DECREMENT) | (is_postfix ? MODE_POSTFIX : 0);
    Chain chain = {0};

    check_writable(compiler, node->child[0]);
    Access access = access_prepare(compiler, node->child[0], INTENT_UPDATE, &chain);
    if (is_used && is_plain_local(&access))
        return emit_result(compiler, OP_INCREMENT_AND_COPY, mode, access.base, ABSENT);
    return emit_write(compiler, OP_UPDATE, mode | (is_used ? MODE_RESULT : 0), &access, ABSENT);
}

Operand compile_update(Compiler *compiler, const Ast *node, bool is_used)
{
    Chain chain = {0};

    if (node->kind != AST_ASSIGN_OPERATION)
        return compile_increment(compiler, node, is_used);
    if (node->operation == OPERATOR_COALESCE)
        return compile_coalescing_assignment(compiler, node, is_used);

    check_writable(compiler, node->child[0]);
    Access access = access_prepare(compiler, node->child[0], INTENT_UPDATE, &chain);
    Operand value = compile_assigned_value(compiler, &access, node->child[1]);
    compiler->body->line = node->child[0]->line;
    /* `.=` and `+=` can grow their target in place. For the others, `$a op= $b` is `$a = $a op $b`. */
    if (is_plain_local(&access) && !is_used && node->operation != OPERATOR_CONCAT && node->operation != OPERATOR_ADD) {
        emit(compiler, OP_ADD + node->operation, 0, access.base, access.base, value);
        return ABSENT;
    }
    return emit_write(compiler, OP_UPDATE, node->operation | (is_used ? MODE_RESULT : 0), &access, value);
}

void compile_unset(Compiler *compiler, const Ast *variable)
{
    if (compiles_php5(compiler) && ast_is_this(variable))
        return;
    if (variable->kind == AST_INDEX && !variable->child[1])
        compile_fail(compiler, variable->line, "Cannot use [] for unsetting");

    Access access = prepare_target(compiler, variable, INTENT_UNSET);
    emit_write(compiler, OP_UNSET, 0, &access, ABSENT);
}
