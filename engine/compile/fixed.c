/* fixed.c: expressions that have the same value throughout a request. */
#include "compile/fixed.h"
#include "base/number.h"

static bool names_fixed_class(const Ast *node)
{
    return node->kind == AST_NAME && names_relation(node) != RELATION_STATIC;
}

static bool is_fixed_item(const Ast *node)
{
    switch (node->kind) {
    case AST_INT:
    case AST_STRING:
    case AST_CONSTANT:
        return true;
    case AST_UNARY:
        return node->child[0]->kind == AST_INT && node->operation == OPERATOR_NEGATE;
    case AST_CLASS_CONSTANT:
        return names_fixed_class(node->child[0]) && node->child[1]->kind == AST_STRING;
    case AST_CLASS_NAME:
        return names_fixed_class(node->child[0]);
    default:
        return false;
    }
}

bool ast_is_fixed(const Ast *node)
{
    if (node->kind != AST_ARRAY)
        return is_fixed_item(node);
    for (uint32_t i = 0; i < node->count; i++) {
        const Ast *element = node->child[i];
        if (!element || element->kind != AST_ELEMENT || element->child[1] || !is_fixed_item(element->child[0]))
            return false;
    }
    return true;
}

Value fold_fixed(Compiler *compiler, const Ast *node)
{
    Body *body = compiler->body;
    uint32_t instruction_count = body->instruction_count, live = body->live;
    Operand value = compile_expression(compiler, node);

    body->instruction_count = instruction_count;
    body->live = live;
    return value.kind == OPERAND_CONSTANT ? value.constant : value_undefined();
}

bool value_suits_table(const Value *value, bool is_strict)
{
    if (!value_is_string(value) || is_strict)
        return mask_accepts(MAY_BE_INT | MAY_BE_STRING, value);
    Number number = number_parse(value->string->bytes, value->string->length);
    return number.kind == NUMBER_NONE || number.has_trailing_text;
}
