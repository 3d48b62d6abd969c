/* initializer.c: constant expressions. One that cannot be folded becomes a small function, so that the VM is the only
 * evaluator of expressions. */
#include "compile/body.h"
#include "compile/declarations.h"

static void check_children(Compiler *compiler, const Ast *node, bool allows_new)
{
    for (uint32_t i = 0; i < node->count; i++)
        if (node->child[i])
            check_constant_expression(compiler, node->child[i], allows_new);
}

static bool is_static_name(const Ast *class)
{
    return class->kind == AST_NAME && names_relation(class) == RELATION_STATIC;
}

static void check_new(Compiler *compiler, const Ast *node, bool allows_new)
{
    const Ast *class = node->child[0], *arguments = node->child[1];

    if (!allows_new)
        compile_fail(compiler, node->line, "New expressions are not supported in this context");
    if (class->kind == AST_CLASS)
        compile_fail(compiler, node->line, "Cannot use anonymous class in constant expression");
    Value name;
    if (class->kind != AST_NAME && !fold_expression(compiler, class, &name))
        compile_fail(compiler, node->line, "Cannot use dynamic class name in constant expression");
    if (is_static_name(class))
        compile_fail(compiler, node->line, "\"static\" is not allowed in compile-time constants");
    for (uint32_t i = 0; i < arguments->count; i++)
        if (arguments->child[i]->kind == AST_UNPACK)
            compile_fail(compiler, node->line, "Argument unpacking in constant expressions is not supported");
    check_children(compiler, arguments, allows_new);
}

static bool is_literal_name(const Ast *node)
{
    return node->kind == AST_NAME || node->kind == AST_STRING;
}

static void check_first_class_callable(Compiler *compiler, const Ast *node)
{
    const Ast *first = node->child[0];

    if (node->kind == AST_CALL) {
        if (first->kind == AST_INT || first->kind == AST_FLOAT)
            compile_fail(compiler, node->line, "Illegal function name");
        if (!is_literal_name(first))
            compile_fail(compiler, node->line, "Cannot use dynamic function name in constant expression");
        return;
    }
    if (!is_literal_name(first))
        compile_fail(compiler, node->line, "Cannot use dynamic class name in constant expression");
    if (is_static_name(first))
        compile_fail(compiler, node->line, "\"static\" is not allowed in compile-time constants");
    if (node->child[1]->kind == AST_INT || node->child[1]->kind == AST_FLOAT)
        compile_fail(compiler, node->line, "Illegal method name");
    if (node->child[1]->kind != AST_STRING)
        compile_fail(compiler, node->line, "Cannot use dynamic method name in constant expression");
}

static void check_class_constant(Compiler *compiler, const Ast *node, bool allows_new)
{
    const Ast *class = node->child[0];
    Value name;

    if (class->kind != AST_NAME && !fold_expression(compiler, class, &name))
        compile_fail(compiler, node->line,
                     "Dynamic class names are not allowed in compile-time class constant references");
    if (class->kind != AST_NAME && !value_is_string(&name))
        compile_fail(compiler, node->line, "Class name must be a valid object or a string");
    if (is_static_name(class))
        compile_fail(compiler, node->line, "\"static::\" is not allowed in compile-time constants");
    check_constant_expression(compiler, node->child[1], allows_new);
}

void check_constant_expression(Compiler *compiler, const Ast *node, bool allows_new)
{
    compile_check_stack(compiler, node);
    switch (node->kind) {
    case AST_INT:
    case AST_FLOAT:
    case AST_STRING:
    case AST_CONSTANT:
    case AST_MAGIC_CONSTANT:
        return;
    case AST_BINARY:
        if (node->operation == OPERATOR_PIPE)
            break;
        check_children(compiler, node, allows_new);
        return;
    case AST_CAST:
        if (node->cast == CAST_OBJECT && !allows_new)
            compile_fail(compiler, node->line, "Object casts are not supported in this context");
        check_children(compiler, node, allows_new);
        return;
    case AST_ELEMENT:
        if (node->flags & AST_FLAG_BY_REFERENCE)
            break;
        check_children(compiler, node, allows_new);
        return;
    case AST_ARRAY:
    case AST_UNPACK:
    case AST_UNARY:
    case AST_CONDITIONAL:
    case AST_INDEX:
    case AST_PROPERTY:
    case AST_NULLSAFE_PROPERTY:
    case AST_NAMED_ARGUMENT:
        check_children(compiler, node, allows_new);
        return;
    case AST_CLASS_CONSTANT:
        check_class_constant(compiler, node, allows_new);
        return;
    case AST_CLASS_NAME:
        if (!is_literal_name(node->child[0]))
            compile_fail(compiler, node->line, "(expression)::class cannot be used in constant expressions");
        if (is_static_name(node->child[0]))
            compile_fail(compiler, node->line, "static::class cannot be used for compile-time class name resolution");
        return;
    case AST_NEW:
        check_new(compiler, node, allows_new);
        return;
    case AST_CLOSURE:
        if (!(node->flags & MODIFIER_STATIC))
            compile_fail(compiler, node->line, "Closures in constant expressions must be static");
        if (node->child[AST_FUNCTION_USES])
            compile_fail(compiler, node->line, "Cannot use(...) variables in constant expression");
        return;
    case AST_CALL:
    case AST_STATIC_CALL:
        if (node->child[node->count - 1]->kind != AST_CALLABLE_PLACEHOLDER)
            break;
        check_first_class_callable(compiler, node);
        return;
    default:
        break;
    }
    compile_fail(compiler, node->line, "Constant expression contains invalid operations");
}

/* Whether compiling the expression on trial is harmless: it declares nothing, and cannot fail for being out of place.
 */
static bool may_fold(Compiler *compiler, const Ast *node)
{
    compile_check_stack(compiler, node);
    switch (node->kind) {
    case AST_INT:
    case AST_FLOAT:
    case AST_STRING:
    case AST_CONSTANT:
    case AST_MAGIC_CONSTANT:
        return true;
    case AST_CLASS_NAME:
        return node->child[0]->kind == AST_NAME;
    case AST_CLASS_CONSTANT: /* Reflection and the checks of a script's parameter must see its default as written */
        return compiler->function ? compiler->options.declares_builtins : own_constant_value(compiler, node) != NULL;
    case AST_ARRAY:
    case AST_ELEMENT:
    case AST_UNPACK:
    case AST_UNARY:
    case AST_BINARY:
    case AST_CONDITIONAL:
    case AST_INDEX:
    case AST_CAST:
        for (uint32_t i = 0; i < node->count; i++)
            if (node->child[i] && !may_fold(compiler, node->child[i]))
                return false;
        return true;
    default:
        return false;
    }
}

bool fold_expression(Compiler *compiler, const Ast *expression, Value *value)
{
    Function function = {.flags = FUNCTION_INITIALIZER};
    Code code = {.start_line = expression->line};

    if (!may_fold(compiler, expression))
        return false;
    const Body *body = body_enter(compiler, &function, &code);
    Operand result = compile_expression(compiler, expression);
    bool is_folded = result.kind == OPERAND_CONSTANT && body->instruction_count == 0;
    body_leave(compiler);
    if (is_folded)
        *value = result.constant;
    return is_folded;
}

static const Function *compile_thunk(Compiler *compiler, const Ast *expression)
{
    Function *thunk = function_new(compiler, string_empty(), FUNCTION_INITIALIZER | MODIFIER_STATIC, expression->line);

    body_enter(compiler, thunk, (Code *)thunk->code);
    emit(compiler, OP_RETURN, 0, ABSENT, compile_expression(compiler, expression), operand_number(MAY_BE_ANY));
    body_assemble(compiler);
    body_leave(compiler);
    return thunk;
}

Initializer compile_initializer(Compiler *compiler, const Ast *expression, bool allows_new)
{
    Initializer initializer = {0};

    if (!expression)
        return initializer;
    if (!fold_expression(compiler, expression, &initializer.value)) {
        check_constant_expression(compiler, expression, allows_new);
        initializer.thunk = compile_thunk(compiler, expression);
    }
    bool names_constant = allows_new && expression->kind == AST_CONSTANT && initializer.value.type > TYPE_TRUE;
    bool is_builtin_term =
        compiler->options.declares_builtins &&
        (expression->kind == AST_BINARY || (compiler->function && expression->kind == AST_CLASS_CONSTANT));
    if (initializer.thunk || names_constant || is_builtin_term)
        initializer.source = compile_initializer_source(compiler, expression);
    return initializer;
}
