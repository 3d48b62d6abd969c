/* loop.c: loops. Each tests at its end, so that a turn takes one jump. */
#include "compile/body.h"

static void compile_effects(Compiler *compiler, const Ast *list, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        compile_discarded(compiler, list->child[i]);
}

/* Compiles the statement, up to where `continue` leads, and returns where `break` does. */
static Label *compile_turn(Compiler *compiler, const Ast *statement)
{
    const Region *region = region_enter(compiler, REGION_LOOP);

    compile_statement(compiler, statement);
    region_leave(compiler);
    label_bind(compiler, region->on_continue);
    return region->on_break;
}

void compile_while(Compiler *compiler, const Ast *node)
{
    Label *turn = label_new(compiler), *test = label_new(compiler);

    emit_jump(compiler, test);
    label_bind(compiler, turn);
    Label *end = compile_turn(compiler, node->child[1]);
    label_bind(compiler, test);
    compile_branch(compiler, node->child[0], true, turn);
    label_bind(compiler, end);
}

void compile_do_while(Compiler *compiler, const Ast *node)
{
    Label *turn = label_new(compiler);

    label_bind(compiler, turn);
    Label *end = compile_turn(compiler, node->child[0]);
    compile_branch(compiler, node->child[1], true, turn);
    label_bind(compiler, end);
}

void compile_for(Compiler *compiler, const Ast *node)
{
    const Ast *start = node->child[0], *conditions = node->child[1], *step = node->child[2];
    Label *turn = label_new(compiler), *test = label_new(compiler);

    compile_effects(compiler, start, start->count);
    emit_jump(compiler, test);
    label_bind(compiler, turn);
    Label *end = compile_turn(compiler, node->child[3]);
    compile_effects(compiler, step, step->count);
    label_bind(compiler, test);
    if (conditions->count > 0) {
        compile_effects(compiler, conditions, conditions->count - 1);
        compile_branch(compiler, conditions->child[conditions->count - 1], true, turn);
    } else {
        emit_jump(compiler, turn);
    }
    label_bind(compiler, end);
}

static bool can_be_written(const Ast *node)
{
    const Ast *root = node;

    while (root->kind == AST_INDEX || root->kind == AST_PROPERTY)
        root = root->child[0];
    return (ast_is_variable(root) || ast_is_call(root)) && !ast_is_nullsafe_chain(node);
}

void compile_foreach(Compiler *compiler, const Ast *node)
{
    const Ast *subject = node->child[0], *value = node->child[1], *key = node->child[2];
    bool binds =
        node->flags & AST_FLAG_BY_REFERENCE || (value->kind == AST_ARRAY && list_has_references(compiler, value));
    Label *turn = label_new(compiler), *test = label_new(compiler);

    if (node->flags & AST_FLAG_KEY_BY_REFERENCE)
        compile_fail(compiler, node->line, "Key element cannot be a reference");
    if (key && key->kind == AST_ARRAY)
        compile_fail(compiler, node->line, "Cannot use list as key element");

    Operand source =
        binds && can_be_written(subject) ? compile_reference(compiler, subject) : compile_expression(compiler, subject);
    Operand iterator = emit_opening(compiler, LIVE_ITERATOR, OP_ITERATOR_OPEN, binds ? MODE_BINDS : 0, source, ABSENT);
    emit_jump(compiler, test);

    label_bind(compiler, turn);
    bool is_direct = !binds && ast_is_local(value);
    Operand element = is_direct ? compile_expression(compiler, value) : live_push_value(compiler);
    if (!is_direct)
        assign_to(compiler, value, element, binds);
    if (key)
        assign_to(compiler, key, emit_result(compiler, OP_ITERATOR_KEY, 0, iterator, ABSENT), false);
    Label *end = compile_turn(compiler, node->child[3]);

    label_bind(compiler, test);
    compiler->body->line = node->line;
    emit(compiler, OP_ITERATE, key != NULL, operand_label(turn), iterator, element);
    label_bind(compiler, end);
    live_drop(compiler, iterator);
    emit(compiler, OP_ITERATOR_CLOSE, 0, iterator, ABSENT, ABSENT);
}
