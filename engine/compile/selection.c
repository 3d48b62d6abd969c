/* selection.c: `switch` and `match`, with a table where the compiler knows the cases, and else one that is learnt. */
#include "compile/body.h"
#include "compile/fixed.h"
#include "compile/php5.h"

#define FEWEST_CASES_FOR_TABLE 3

typedef struct Selection {
    Operand subject;
    const Ast **cases;
    Label **labels; /* one a case */
    uint32_t count;
    Label *otherwise;
} Selection;

static void add_case(Compiler *compiler, Selection *selection, const Ast *value, Label *label)
{
    selection->cases = arena_grow(&compiler->arena, selection->cases, selection->count, sizeof(Ast *));
    selection->cases[selection->count] = value;
    *ARENA_PUSH(&compiler->arena, selection->labels, selection->count) = label;
}

/* Returns whether the cases, which are fixed, allow one. */
static bool emit_table(Compiler *compiler, const Selection *selection, Opcode test)
{
    Array *cases = array_new(compiler->vm, 0);
    ValueType type = fold_fixed(compiler, selection->cases[0]).type;

    for (uint32_t i = 0; i < selection->count; i++) {
        Value value = fold_fixed(compiler, selection->cases[i]);
        if (value.type != type || !value_suits_table(&value, test == OP_JUMP_IF_IDENTICAL)) {
            array_release(compiler->vm, cases);
            return false;
        }
        Value *position = array_find_or_add(compiler->vm, &cases, table_key_of(&value));
        if (value_is_null(position))
            *position = value_int(i);
    }
    JumpTable *table = arena_allocate(&compiler->arena, sizeof *table);
    *table = (JumpTable){cases, selection->labels};
    emit(compiler, OP_SWITCH, 1 << type, operand_label(selection->otherwise), selection->subject,
         operand_constant(value_pointer(table)));
    return true;
}

static void emit_comparisons(Compiler *compiler, const Selection *selection, Opcode test)
{
    bool seeks_truth = compiler->options.optimizes && selection->subject.kind == OPERAND_CONSTANT &&
                       value_is_true(&selection->subject.constant);

    for (uint32_t i = 0; i < selection->count; i++) {
        if (seeks_truth && ast_is_test(selection->cases[i])) {
            compile_branch(compiler, selection->cases[i], true, selection->labels[i]);
            continue;
        }
        Operand value = compile_expression(compiler, selection->cases[i]);
        emit(compiler, test, true, operand_label(selection->labels[i]), emit_copy(compiler, selection->subject), value);
    }
    emit_jump(compiler, selection->otherwise);
}

/* Each comparison reaches its arm by way of a LEARN_CASE, so that the same subject needs none the next time. */
static void emit_learning(Compiler *compiler, const Selection *selection, Opcode test)
{
    Selection detour = *selection;
    Label *start = label_new(compiler);

    detour.labels = arena_allocate(&compiler->arena, selection->count * sizeof(Label *));
    for (uint32_t i = 0; i < selection->count; i++)
        detour.labels[i] = label_new(compiler);
    detour.otherwise = label_new(compiler);
    label_bind(compiler, start);
    emit(compiler, OP_RECALL_CASE, 0, ABSENT, selection->subject, ABSENT);
    emit_comparisons(compiler, &detour, test);

    compiler->body->cold_depth++;
    for (uint32_t i = 0; i <= selection->count; i++) {
        bool is_otherwise = i == selection->count;
        label_bind(compiler, is_otherwise ? detour.otherwise : detour.labels[i]);
        emit(compiler, OP_LEARN_CASE, is_otherwise,
             operand_label(is_otherwise ? selection->otherwise : selection->labels[i]), selection->subject,
             operand_label(start));
    }
    compiler->body->cold_depth--;
}

static void emit_tests(Compiler *compiler, const Selection *selection, Opcode test)
{
    bool has_shortcut = compiler->options.optimizes && selection->count >= FEWEST_CASES_FOR_TABLE &&
                        selection->subject.kind & (OPERAND_LOCAL | OPERAND_TEMPORARY);

    for (uint32_t i = 0; has_shortcut && i < selection->count; i++)
        has_shortcut = ast_is_fixed(selection->cases[i]);
    if (has_shortcut && !emit_table(compiler, selection, test))
        emit_learning(compiler, selection, test);
    else
        emit_comparisons(compiler, selection, test);
}

void compile_switch(Compiler *compiler, const Ast *node)
{
    const Ast *cases = node->child[1];
    Selection selection = {.subject = compile_expression(compiler, node->child[0])};
    Label *labels = arena_allocate(&compiler->arena, cases->count * sizeof *labels);
    const Region *region = region_enter(compiler, REGION_SWITCH);

    selection.otherwise = region->on_break;
    for (uint32_t i = 0; i < cases->count; i++) {
        const Ast *item = cases->child[i];
        if (item->flags & AST_FLAG_SEMICOLON)
            compile_warn(compiler, E_DEPRECATED, item->line,
                         "Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead");
        if (item->child[0])
            add_case(compiler, &selection, item->child[0], &labels[i]);
        else if (selection.otherwise == region->on_break || compiles_php5(compiler))
            selection.otherwise = &labels[i];
        else
            compile_fail(compiler, item->line, "Switch statements may only contain one default clause");
    }
    emit_tests(compiler, &selection, OP_JUMP_IF_EQUAL);
    for (uint32_t i = 0; i < cases->count; i++) {
        label_bind(compiler, &labels[i]);
        compile_statement(compiler, cases->child[i]->child[1]);
    }
    region_leave(compiler);
    label_bind(compiler, region->on_break);
    emit_free(compiler, selection.subject);
}

Operand compile_match(Compiler *compiler, const Ast *node)
{
    const Ast *arms = node->child[1];
    Label *unhandled = label_new(compiler), *end = label_new(compiler);
    Selection selection = {.subject = compile_expression(compiler, node->child[0]), .otherwise = unhandled};
    Label *labels = arena_allocate(&compiler->arena, arms->count * sizeof *labels);

    for (uint32_t i = 0; i < arms->count; i++) {
        const Ast *conditions = arms->child[i]->child[0];
        if (!conditions && selection.otherwise != unhandled)
            compile_fail(compiler, arms->child[i]->line, "Match expressions may only contain one default arm");
        if (!conditions)
            selection.otherwise = &labels[i];
        for (uint32_t j = 0; conditions && j < conditions->count; j++)
            add_case(compiler, &selection, conditions->child[j], &labels[i]);
    }
    emit_tests(compiler, &selection, OP_JUMP_IF_IDENTICAL);
    if (selection.otherwise == unhandled) {
        label_bind(compiler, unhandled);
        compiler->body->line = node->line;
        emit(compiler, OP_MATCH_FAILS, 0, ABSENT, emit_copy(compiler, selection.subject), ABSENT);
    }
    for (uint32_t i = 0; i < arms->count; i++) {
        label_bind(compiler, &labels[i]);
        live_drop(compiler, emit_settle(compiler, compile_expression(compiler, arms->child[i]->child[1])));
        if (i + 1 < arms->count)
            emit_jump(compiler, end);
    }
    label_bind(compiler, end);
    Operand result = live_push_value(compiler);
    emit_free(compiler, selection.subject);
    return result;
}
