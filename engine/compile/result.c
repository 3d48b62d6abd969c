/* result.c: how a function gives values: `return` and `yield`. */
#include "compile/body.h"

static bool is_in(const Compiler *compiler, FunctionFlag flag)
{
    return compiler->body->function->flags & flag;
}

static const char *function_kind(const Compiler *compiler)
{
    return compiler->class ? "method" : "function";
}

static void check_return_statement(Compiler *compiler, const Ast *value, uint32_t line)
{
    const Type *type = &compiler->body->code->return_type;
    Value folded;

    if (!type_is_declared(type) || is_in(compiler, FUNCTION_GENERATOR) || compiler->options.dialect == DIALECT_PHP5)
        return;
    if (type->mask & MAY_BE_NEVER)
        compile_fail(compiler, line, "A never-returning %s must not return", function_kind(compiler));
    if (type->mask & MAY_BE_VOID && value) {
        bool is_null = fold_expression(compiler, value, &folded) && value_is_null(&folded);
        compile_fail(compiler, line, "A void %s must not return a value%s", function_kind(compiler),
                     is_null ? " (did you mean \"return;\" instead of \"return null;\"?)" : "");
    }
    if (!(type->mask & MAY_BE_VOID) && !value)
        compile_fail(compiler, line, "A %s with return type must return a value%s", function_kind(compiler),
                     type->mask & MAY_BE_NULL ? " (did you mean \"return null;\" instead of \"return;\"?)" : "");
}

/* The types that a result may have with no further check. */
static uint32_t unchecked_types(const Compiler *compiler)
{
    uint32_t mask = compiler->body->code->return_type.mask;

    return mask & MAY_BE_VOID || is_in(compiler, FUNCTION_GENERATOR) ? MAY_BE_ANY : mask & MAY_BE_ANY;
}

static bool names_class(const Type *type, uint32_t symbol)
{
    for (uint32_t i = 0; i < type->class_count; i++)
        if (type->classes[i].relation == RELATION_NAMED && !type->classes[i].intersection &&
            type->classes[i].name.symbol == symbol)
            return true;
    return false;
}

static bool accepts_every_object_of(const Type *type, const Type *given)
{
    for (uint32_t i = 0; i < given->class_count; i++)
        if (given->classes[i].relation != RELATION_NAMED || !names_class(type, given->classes[i].name.symbol))
            return false;
    return !(given->mask & MAY_BE_OBJECT);
}

/* Whether the return type is sure to accept the expression's value, should that be an object. */
static bool gives_accepted_object(Compiler *compiler, const Ast *node)
{
    const Type *type = &compiler->body->code->return_type;
    const Class *class = compiler->body->has_this && names_scope_is_known(compiler) ? compiler->class : NULL;

    if (!compiler->options.optimizes || (!type->class_count && !(type->mask & MAY_BE_STATIC)))
        return false;
    if (ast_is_this(node))
        return class && (type->mask & MAY_BE_STATIC || names_class(type, class->name.symbol));
    if (node->kind == AST_NEW && node->child[0]->kind == AST_NAME && names_relation(node->child[0]) == RELATION_NAMED)
        return names_class(
            type, name_new(compiler->vm, SYMBOL_CLASS, names_resolve_class(compiler, node->child[0]), false).symbol);
    if (!class || node->kind != AST_PROPERTY || !ast_is_this(node->child[0]) || node->child[1]->kind != AST_STRING)
        return false;
    const Property *property = table_find(class->properties, compile_text(compiler, node->child[1]->text));
    return property && property_needs_slot(property) && accepts_every_object_of(type, &property->type);
}

static bool is_inside_try(const Body *body)
{
    for (uint32_t at = body->live; at; at = body->lives[at].outer)
        if (body->lives[at].kind == LIVE_CATCH || body->lives[at].kind == LIVE_FINALLY ||
            body->lives[at].kind == LIVE_RESUME)
            return true;
    return false;
}

static Operand ensure_reference(Compiler *compiler, Operand value, const char *verb)
{
    String *notice = compile_format(compiler, "Only variable references should be %s by reference", verb);

    return emit_result(compiler, OP_ENSURE_REFERENCE, 0, value, operand_constant(value_string(notice)));
}

static Operand compile_given_reference(Compiler *compiler, const Ast *node, const char *verb)
{
    if (ast_is_variable(node))
        return compile_reference(compiler, node);
    Operand value = ast_is_call(node) ? compile_reference(compiler, node) : compile_expression(compiler, node);
    if (unchecked_types(compiler) != MAY_BE_ANY)
        value = emit_result(compiler, OP_CHECK_RESULT, 0, value, ABSENT);
    return ensure_reference(compiler, value, verb);
}

/* `proven` has the types, beyond the declared ones, that need no check. */
static void emit_return(Compiler *compiler, Operand value, uint32_t proven)
{
    Body *body = compiler->body;
    uint32_t mask = unchecked_types(compiler) | proven;
    bool is_by_reference = is_in(compiler, FUNCTION_RETURNS_REFERENCE) && !is_in(compiler, FUNCTION_GENERATOR);

    /* A `finally` block must not change the value, and a `catch` must see what reading or checking it throws. */
    if (is_by_reference || is_inside_try(body)) {
        if (mask != MAY_BE_ANY)
            value = emit_result(compiler, OP_CHECK_RESULT, 0, value, ABSENT);
        else if (value.kind == OPERAND_LOCAL)
            value = emit_settle(compiler, value);
        mask = MAY_BE_ANY;
    }
    bool may_change = is_by_reference && is_inside_try(body) && unchecked_types(compiler) != MAY_BE_ANY;
    value = emit_exit(compiler, 0, value);
    if (may_change)
        value = emit_result(compiler, OP_CHECK_RESULT, 0, value, ABSENT);
    if (is_in(compiler, FUNCTION_GENERATOR))
        emit(compiler, OP_GENERATOR_RETURN, 0, ABSENT, value, ABSENT);
    else if (is_by_reference)
        emit(compiler, OP_RETURN_REFERENCE, 0, ABSENT, value, ABSENT);
    else
        emit(compiler, OP_RETURN, 0, ABSENT, value, operand_number(mask));
}

static Operand nothing_returned(Compiler *compiler)
{
    Operand null = operand_constant(value_null());
    bool wants_reference = is_in(compiler, FUNCTION_RETURNS_REFERENCE) && !is_in(compiler, FUNCTION_GENERATOR) &&
                           !(compiler->body->code->return_type.mask & MAY_BE_VOID);

    return wants_reference ? ensure_reference(compiler, null, "returned") : null;
}

static void return_expression(Compiler *compiler, const Ast *node)
{
    uint32_t live = compiler->body->live;

    compile_check_stack(compiler, node);
    if (is_in(compiler, FUNCTION_RETURNS_REFERENCE) && !is_in(compiler, FUNCTION_GENERATOR)) {
        emit_return(compiler, compile_given_reference(compiler, node, "returned"), 0);
    } else if (node->kind == AST_CONDITIONAL && node->child[1] && compiler->options.optimizes) {
        Label *otherwise = label_new(compiler);
        check_nested_conditional(compiler, node);
        compile_branch(compiler, node->child[0], false, otherwise);
        return_expression(compiler, node->child[1]);
        label_bind(compiler, otherwise);
        return_expression(compiler, node->child[2]);
    } else {
        Operand value = compile_expression(compiler, node);
        emit_return(compiler, value, gives_accepted_object(compiler, node) ? MAY_BE_OBJECT : 0);
    }
    compiler->body->live = live;
}

void compile_return(Compiler *compiler, const Ast *value, uint32_t line)
{
    uint32_t live = compiler->body->live;

    check_return_statement(compiler, value, line);
    if (value)
        return_expression(compiler, value);
    else
        emit_return(compiler, nothing_returned(compiler), 0);
    compiler->body->live = live;
}

void compile_final_return(Compiler *compiler)
{
    const Type *type = &compiler->body->code->return_type;

    if (type_is_declared(type) && !(type->mask & MAY_BE_VOID) && !is_in(compiler, FUNCTION_GENERATOR))
        emit(compiler, OP_RETURN, 0, ABSENT, ABSENT, operand_number(0));
    else
        emit_return(compiler, nothing_returned(compiler), 0);
}

void check_generator_type(Compiler *compiler, uint32_t line)
{
    const Type *type = &compiler->body->code->return_type;
    Buffer text = buffer_new(compiler->vm);

    if (type->mask & MAY_BE_OBJECT)
        return;
    for (uint32_t i = 0; i < type->class_count; i++) {
        const String *name = type->classes[i].name.text;
        if (string_is_ignoring_case(name, "traversable") || string_is_ignoring_case(name, "iterator") ||
            string_is_ignoring_case(name, "generator"))
            return;
    }
    type_append(&text, type, NULL);
    compile_fail(compiler, line, "Generator return type must be a supertype of 'Generator', '%s' given",
                 buffer_text(&text));
}

Operand compile_yield(Compiler *compiler, const Ast *node)
{
    const Ast *value = node->child[0];
    bool is_by_reference = is_in(compiler, FUNCTION_RETURNS_REFERENCE);

    if (!is_in(compiler, FUNCTION_GENERATOR))
        compile_fail(compiler, node->line, "The \"yield\" expression can only be used inside a function");
    if (node->kind == AST_YIELD_FROM) {
        if (is_by_reference)
            compile_fail(compiler, node->line, "Cannot use \"yield from\" inside a by-reference generator");
        return emit_result(compiler, OP_YIELD_FROM, 0, compile_expression(compiler, value), ABSENT);
    }
    Operand key = node->child[1] ? compile_expression(compiler, node->child[1]) : ABSENT;
    Operand yielded = operand_constant(value_null());
    if (value)
        yielded =
            is_by_reference ? compile_given_reference(compiler, value, "yielded") : compile_expression(compiler, value);
    return emit_result(compiler, OP_YIELD, 0, yielded, key);
}
