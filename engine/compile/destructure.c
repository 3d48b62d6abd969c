/* destructure.c: `[$a, 'k' => [$b, &$c]] = ...`. */
#include "compile/body.h"

#define SYNTAX_FLAGS (AST_FLAG_LIST_SYNTAX | AST_FLAG_LONG_SYNTAX)
#define LONGEST_EXCHANGE 8

static bool element_binds(Compiler *compiler, const Ast *element)
{
    const Ast *target = element->child[0];

    return element->flags & AST_FLAG_BY_REFERENCE ||
           (target->kind == AST_ARRAY && list_has_references(compiler, target));
}

bool list_has_references(Compiler *compiler, const Ast *list)
{
    compile_check_stack(compiler, list);
    for (uint32_t i = 0; i < list->count; i++)
        if (list->child[i] && element_binds(compiler, list->child[i]))
            return true;
    return false;
}

static void check_target(Compiler *compiler, const Ast *list, const Ast *target)
{
    if (target->kind == AST_ARRAY) {
        if (target->flags & AST_FLAG_LONG_SYNTAX)
            compile_fail(compiler, target->line, "Cannot assign to array(), use [] instead");
        if ((target->flags ^ list->flags) & SYNTAX_FLAGS)
            compile_fail(compiler, target->line, "Cannot mix [] and list()");
        return;
    }
    const Ast *root = target;
    while (root->kind == AST_INDEX || root->kind == AST_PROPERTY)
        root = root->child[0];
    if ((!ast_is_variable(root) && !ast_is_call(root)) || ast_is_nullsafe_chain(target))
        compile_fail(compiler, target->line, "Assignments can only happen to writable values");
}

static const Ast *first_element(Compiler *compiler, const Ast *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->child[i])
            return list->child[i];
    compile_fail(compiler, list->line, "Cannot use empty list");
}

static bool has_key(const Ast *element)
{
    return element->kind == AST_ELEMENT && element->child[1];
}

void destructure(Compiler *compiler, const Ast *list, Operand source)
{
    bool is_keyed = has_key(first_element(compiler, list));

    compile_check_stack(compiler, list);
    for (uint32_t i = 0; i < list->count; i++) {
        const Ast *element = list->child[i];
        if (!element && is_keyed)
            compile_fail(compiler, list->line, "Cannot use empty array entries in keyed array assignment");
        if (!element)
            continue;
        if (element->kind == AST_UNPACK)
            compile_fail(compiler, element->line, "Spread operator is not supported in assignments");
        if (has_key(element) != is_keyed)
            compile_fail(compiler, element->line, "Cannot mix keyed and unkeyed array entries in assignments");
        check_target(compiler, list, element->child[0]);

        Operand key = is_keyed ? compile_expression(compiler, element->child[1]) : operand_constant(value_int(i));
        bool binds = element_binds(compiler, element);
        Operand value =
            binds ? emit_result(compiler, OP_PLACE_ELEMENT, INTENT_REFERENCE, emit_copy(compiler, source), key)
                  : emit_result(compiler, OP_LIST_ELEMENT, 0, source, key);
        assign_to(compiler, element->child[0], value, binds);
    }
}

static bool has_only_values(const Ast *array)
{
    for (uint32_t i = 0; i < array->count; i++) {
        const Ast *element = array->child[i];
        if (!element || element->kind != AST_ELEMENT || has_key(element) || element->flags & AST_FLAG_BY_REFERENCE)
            return false;
    }
    return true;
}

bool destructure_literal(Compiler *compiler, const Ast *list, const Ast *source)
{
    Operand values[LONGEST_EXCHANGE];

    if (!compiler->options.optimizes || source->kind != AST_ARRAY || source->flags & AST_FLAG_LIST_SYNTAX ||
        source->count != list->count || !list->count || list->count > LONGEST_EXCHANGE || !has_only_values(list) ||
        !has_only_values(source))
        return false;
    for (uint32_t i = 0; i < source->count; i++)
        values[i] = emit_settle(compiler, compile_expression(compiler, source->child[i]->child[0]));
    for (uint32_t i = 0; i < list->count; i++) {
        check_target(compiler, list, list->child[i]->child[0]);
        assign_to(compiler, list->child[i]->child[0], values[i], false);
    }
    return true;
}
