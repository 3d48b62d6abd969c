/* fallback.c: which calls in a namespace are compiled for the built-in that they almost always reach.
 *
 * The arguments of such a call are compiled a second time, for a namespace that has a function of that name. So they
 * must be few, and of kinds that declare nothing and raise nothing when they are compiled. */
#include "compile/body.h"

#define MOST_NODES 32

static bool is_repeatable_kind(const Ast *node)
{
    switch (node->kind) {
    case AST_INDEX:
    case AST_ARRAY:
    case AST_LIST:
        for (uint32_t i = 0; i < node->count; i++)
            if (!node->child[i])
                return false;
        return !(node->flags & (node->kind == AST_INDEX ? AST_FLAG_DOLLAR_BRACE : AST_FLAG_LIST_SYNTAX));
    case AST_VARIABLE:
        return !(node->flags & AST_FLAG_DOLLAR_BRACE) && !ast_text_is(node, "http_response_header");
    case AST_BINARY:
        return node->operation != OPERATOR_PIPE;
    case AST_INT:
    case AST_FLOAT:
    case AST_STRING:
    case AST_INTERPOLATION:
    case AST_ELEMENT:
    case AST_NAME:
    case AST_CONSTANT:
    case AST_CLASS_CONSTANT:
    case AST_CLASS_NAME:
    case AST_PROPERTY:
    case AST_STATIC_PROPERTY:
    case AST_CALL:
    case AST_METHOD_CALL:
    case AST_STATIC_CALL:
    case AST_UNARY:
    case AST_CONDITIONAL:
        return true;
    default:
        return false;
    }
}

static bool is_repeatable(const Ast *node, int *nodes_left)
{
    if (!node)
        return true;
    if (--*nodes_left < 0 || node->flags & AST_FLAG_BY_REFERENCE || !is_repeatable_kind(node))
        return false;
    for (uint32_t i = 0; i < node->count; i++)
        if (!is_repeatable(node->child[i], nodes_left))
            return false;
    return true;
}

static bool is_plain_place(const Ast *node)
{
    return ast_is_local(node) ||
           (node->kind == AST_PROPERTY && (ast_is_this(node->child[0]) || ast_is_local(node->child[0])));
}

/* Anything else in such a place could be an error of the compiler's that PHP raises only when the call is made. */
static bool passes_plain_places(const Function *builtin, const Ast *arguments)
{
    for (uint32_t i = 0; i < arguments->count; i++) {
        const Parameter *parameter = function_parameter(builtin, i);
        if (parameter && parameter->flags & (PARAMETER_BY_REFERENCE | PARAMETER_PREFERS_REFERENCE) &&
            !is_plain_place(arguments->child[i]))
            return false;
    }
    return true;
}

bool call_falls_back_to_builtin(Compiler *compiler, const Ast *call)
{
    const Ast *name = call->child[0], *arguments = call->child[1];
    bool has_fallback;

    if (compiler->body->cold_depth)
        return false;
    names_resolve(compiler, SYMBOL_FUNCTION, name, &has_fallback);
    const Function *builtin =
        has_fallback ? symbol_find_builtin(compiler->vm, SYMBOL_FUNCTION, name->text.bytes, name->text.length) : NULL;
    /* Under a name that is certain these two leave no frame in a backtrace, and here they must. */
    if (!builtin || ast_text_is(name, "call_user_func") || ast_text_is(name, "call_user_func_array"))
        return false;
    if (!compiler->options.optimizes && !intrinsic_is_required(compiler, builtin, arguments->count))
        return false;
    arguments = arguments_by_position(compiler, builtin, arguments);
    return arguments_are_plain(arguments) && is_repeatable(arguments, &(int){MOST_NODES}) &&
           passes_plain_places(builtin, arguments);
}
