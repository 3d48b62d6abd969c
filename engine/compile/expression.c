/* expression.c: the dispatch over expressions, and the simple operators. */
#include "compile/body.h"
#include "compile/php5.h"
#include "value/convert.h"

Operand emit_arithmetic(Compiler *compiler, AstOperator operation, Operand left, Operand right)
{
    Value folded;

    if (fold_binary(compiler, operation, left, right, &folded))
        return operand_constant(folded);
    return emit_result(compiler, operation == OPERATOR_SPACESHIP ? OP_COMPARE : OP_ADD + operation, 0, left, right);
}

static bool is_arithmetic(const Ast *node)
{
    return node->kind == AST_BINARY && node->operation != OPERATOR_CONCAT &&
           (node->operation <= OPERATOR_BIT_XOR || node->operation == OPERATOR_SPACESHIP);
}

/* `a + b + c` leans left as far as the source likes, so it is walked without recursion. */
static Operand compile_arithmetic(Compiler *compiler, const Ast *node)
{
    const Ast **spine = NULL;
    size_t depth = 0;

    for (; is_arithmetic(node); node = node->child[0])
        *ARENA_PUSH(&compiler->arena, spine, depth) = node;
    Operand left = compile_expression(compiler, node);
    while (depth-- > 0) {
        Operand right = compile_expression(compiler, spine[depth]->child[1]);
        left = emit_arithmetic(compiler, spine[depth]->operation, left, right);
    }
    return left;
}

static Operand compile_binary(Compiler *compiler, const Ast *node)
{
    switch (node->operation) {
    case OPERATOR_CONCAT:
        return compile_concatenation(compiler, node);
    case OPERATOR_COALESCE:
        return compile_coalesce(compiler, node);
    case OPERATOR_PIPE:
        return compile_pipe(compiler, node, 0);
    default:
        return is_arithmetic(node) ? compile_arithmetic(compiler, node) : compile_truth(compiler, node);
    }
}

static Operand compile_unary(Compiler *compiler, const Ast *node)
{
    if (node->operation == OPERATOR_NOT)
        return compile_truth(compiler, node);

    Operand operand = compile_expression(compiler, node->child[0]);
    if (node->operation != OPERATOR_BIT_NOT) {
        Operand sign = operand_constant(value_int(node->operation == OPERATOR_NEGATE ? -1 : 1));
        return emit_arithmetic(compiler, OPERATOR_MULTIPLY, operand, sign);
    }
    if (operand.kind == OPERAND_CONSTANT && value_is_int(&operand.constant))
        return operand_constant(value_int(~operand.constant.integer));
    return emit_result(compiler, OP_BIT_NOT, 0, operand, ABSENT);
}

static Operand compile_cast(Compiler *compiler, const Ast *node)
{
    static const ValueType types[] = {
        [CAST_INT] = TYPE_INT,     [CAST_FLOAT] = TYPE_FLOAT,   [CAST_STRING] = TYPE_STRING,
        [CAST_ARRAY] = TYPE_ARRAY, [CAST_OBJECT] = TYPE_OBJECT,
    };

    if (node->cast == CAST_UNSET && !compiles_php5(compiler))
        compile_fail(compiler, node->line, "The (unset) cast is no longer supported");
    if (node->cast == CAST_UNSET) {
        emit_free(compiler, emit_settle(compiler, compile_expression(compiler, node->child[0])));
        return operand_constant(value_null());
    }
    if (node->cast == CAST_BOOL)
        return compile_truth(compiler, node->child[0]);

    Operand operand = compile_expression(compiler, node->child[0]);
    if (node->cast == CAST_VOID)
        return operand;
    return emit_result(compiler, OP_CAST, types[node->cast], operand, ABSENT);
}

static Operand compile_silence(Compiler *compiler, const Ast *node)
{
    Operand saved = emit_opening(compiler, LIVE_SILENCE, OP_BEGIN_SILENCE, 0, ABSENT, ABSENT);
    Operand result = compile_expression(compiler, node->child[0]);

    if (result.kind == OPERAND_LOCAL)
        result = emit_settle(compiler, result);
    live_drop(compiler, saved);
    emit(compiler, OP_END_SILENCE, 0, saved, ABSENT, ABSENT);
    return result;
}

static Operand compile_include(Compiler *compiler, const Ast *node)
{
    compiler->body->needs_variables = true;
    compiler->body->function->flags |= FUNCTION_USES_THIS;
    return emit_result(compiler, OP_INCLUDE, node->include, compile_expression(compiler, node->child[0]), ABSENT);
}

/* For an operator that is an expression only by its syntax. */
static Operand compile_effect(Compiler *compiler, Opcode opcode, const Ast *node, Value result)
{
    emit(compiler, opcode, 0, ABSENT, compile_expression(compiler, node->child[0]), ABSENT);
    return operand_constant(result);
}

static Operand compile_any_assignment(Compiler *compiler, const Ast *node, bool is_used)
{
    if (node->kind == AST_ASSIGN)
        return compile_assignment(compiler, node, is_used);
    if (node->kind == AST_ASSIGN_REFERENCE)
        return compile_reference_assignment(compiler, node, is_used);
    return compile_update(compiler, node, is_used);
}

static bool is_assignment(const Ast *node)
{
    return (node->kind >= AST_ASSIGN && node->kind <= AST_ASSIGN_OPERATION) ||
           (node->kind >= AST_PRE_INCREMENT && node->kind <= AST_POST_DECREMENT);
}

Operand compile_unoptimized(Compiler *compiler, const Ast *node, Chain *chain)
{
    bool optimizes = compiler->options.optimizes;

    compiler->options.optimizes = false;
    Operand value = chain ? compile_link(compiler, node, INTENT_READ, chain) : compile_expression(compiler, node);
    compiler->options.optimizes = optimizes;
    return value;
}

Operand compile_expression(Compiler *compiler, const Ast *node)
{
    compile_check_stack(compiler, node);
    compiler->body->line = node->line;
    if (is_assignment(node))
        return compile_any_assignment(compiler, node, true);

    switch (node->kind) {
    case AST_INT:
        return operand_constant(value_int(node->integer));
    case AST_FLOAT:
        return operand_constant(value_float(node->real));
    case AST_STRING:
        return operand_constant(value_string(compile_text(compiler, node->text)));
    case AST_INTERPOLATION:
        return compile_interpolation(compiler, node);
    case AST_SHELL:
        return compile_shell(compiler, node);
    case AST_ARRAY:
        return compile_array(compiler, node);
    case AST_CONSTANT:
        return compile_constant(compiler, node);
    case AST_MAGIC_CONSTANT:
        return compile_magic_constant(compiler, node);
    case AST_CLASS_CONSTANT:
        return compile_class_constant(compiler, node);
    case AST_CLASS_NAME:
        return compile_class_name(compiler, node);
    case AST_NEW:
        return compile_new(compiler, node);
    case AST_BINARY:
        return compile_binary(compiler, node);
    case AST_UNARY:
        return compile_unary(compiler, node);
    case AST_CONDITIONAL:
        return compile_conditional(compiler, node);
    case AST_CAST:
        return compile_cast(compiler, node);
    case AST_INSTANCEOF:
    case AST_ISSET:
    case AST_EMPTY:
        return compile_truth(compiler, node);
    case AST_SILENCE:
        return compile_silence(compiler, node);
    case AST_CLONE:
        return emit_result(compiler, OP_CLONE, 0, compile_expression(compiler, node->child[0]), ABSENT);
    case AST_PRINT:
        return compile_effect(compiler, OP_ECHO, node, value_int(1));
    case AST_THROW:
        return compile_effect(compiler, OP_THROW, node, value_null());
    case AST_INCLUDE:
        return compile_include(compiler, node);
    case AST_YIELD:
    case AST_YIELD_FROM:
        return compile_yield(compiler, node);
    case AST_MATCH:
        return compile_match(compiler, node);
    case AST_CLOSURE:
    case AST_ARROW_FUNCTION:
        return compile_closure(compiler, node);
    default:
        if (!ast_is_variable(node) && !ast_is_call(node))
            compile_fail(compiler, node->line, "This construct cannot be used as an expression");
        return compile_read(compiler, node, INTENT_READ);
    }
}

void compile_discarded(Compiler *compiler, const Ast *node)
{
    Chain chain = {0};
    Operand result;

    compiler->body->line = node->line;
    if (is_assignment(node))
        result = compile_any_assignment(compiler, node, false);
    else if (node->kind == AST_BINARY && node->operation == OPERATOR_PIPE)
        result = compile_pipe(compiler, node, CALL_DISCARDS);
    else if (ast_is_call(node))
        result = chain_finish(compiler, compile_call(compiler, node, CALL_DISCARDS, &chain), &chain);
    else
        result = compile_expression(compiler, node);

    emit_free(compiler, result);
}
