/* selection.c: `switch` and `match`, with a table where the cases are plain integers or strings. */
#include "base/number.h"
#include "compile/body.h"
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

/* Returns the type of subject for which looking the case up gives what comparing would, or 0. */
static uint32_t table_type(const Ast *value)
{
    if (value->kind == AST_INT)
        return MAY_BE_INT;
    if (value->kind != AST_STRING)
        return 0;
    Number number = number_parse(value->text.bytes, value->text.length);
    return number.kind == NUMBER_NONE || number.has_trailing_text ? MAY_BE_STRING : 0;
}

static void emit_table(Compiler *compiler, const Selection *selection)
{
    if (!compiler->options.optimizes || selection->count < FEWEST_CASES_FOR_TABLE ||
        !(selection->subject.kind & (OPERAND_LOCAL | OPERAND_TEMPORARY)))
        return;
    uint32_t type = table_type(selection->cases[0]);
    for (uint32_t i = 0; i < selection->count; i++)
        if (!type || table_type(selection->cases[i]) != type)
            return;

    JumpTable *table = arena_allocate(&compiler->arena, sizeof *table);
    *table = (JumpTable){array_new(compiler->vm, 0), selection->labels};
    for (uint32_t i = 0; i < selection->count; i++) {
        const Ast *value = selection->cases[i];
        ArrayKey key =
            type == MAY_BE_INT ? array_key_int(value->integer) : array_key_name(compile_text(compiler, value->text));
        Value *position = array_find_or_add(compiler->vm, &table->cases, key);
        if (value_is_null(position))
            *position = value_int(i);
    }
    emit(compiler, OP_SWITCH, type, operand_label(selection->otherwise), selection->subject,
         operand_constant(value_pointer(table)));
}

static void emit_tests(Compiler *compiler, const Selection *selection, Opcode test)
{
    bool seeks_truth = compiler->options.optimizes && selection->subject.kind == OPERAND_CONSTANT &&
                       value_is_true(&selection->subject.constant);

    emit_table(compiler, selection);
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
