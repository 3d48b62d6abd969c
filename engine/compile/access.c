/* access.c: reaching variables, elements and properties, for any intent. */
#include "compile/body.h"
#include "compile/php5.h"
#include "value/convert.h"

bool ast_is_variable(const Ast *node)
{
    return node->kind >= AST_VARIABLE && node->kind <= AST_STATIC_PROPERTY;
}

bool ast_is_call(const Ast *node)
{
    return (node->kind >= AST_CALL && node->kind <= AST_STATIC_CALL) ||
           (node->kind == AST_BINARY && node->operation == OPERATOR_PIPE);
}

bool ast_is_this(const Ast *node)
{
    return node->kind == AST_VARIABLE && node->text.length == 4 && strcmp(node->text.bytes, "this") == 0;
}

bool ast_is_globals(const Ast *node)
{
    return node->kind == AST_VARIABLE && node->text.length == 7 && strcmp(node->text.bytes, "GLOBALS") == 0;
}

bool ast_is_local(const Ast *node)
{
    return node->kind == AST_VARIABLE && !ast_is_this(node) && !ast_is_globals(node) &&
           !name_is_superglobal(node->text.bytes, node->text.length);
}

bool ast_is_nullsafe_chain(const Ast *node)
{
    while (node->kind == AST_INDEX || node->kind == AST_PROPERTY || node->kind == AST_STATIC_PROPERTY ||
           node->kind == AST_METHOD_CALL || node->kind == AST_STATIC_CALL)
        node = node->child[0];
    return node->kind == AST_NULLSAFE_PROPERTY || node->kind == AST_NULLSAFE_METHOD_CALL;
}

void check_writable(Compiler *compiler, const Ast *node)
{
    if (ast_is_call(node)) {
        bool is_function = node->kind == AST_CALL || node->kind == AST_BINARY;
        compile_fail(compiler, node->line, "Can't use %s return value in write context",
                     is_function ? "function" : "method");
    }
    if (ast_is_nullsafe_chain(node))
        compile_fail(compiler, node->line, "Can't use nullsafe operator in write context");
    if (ast_is_globals(node))
        compile_fail(compiler, node->line, "$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax");
}

static bool is_reading(Intent intent)
{
    return intent == INTENT_READ || intent == INTENT_QUIET;
}

Operand compile_this(Compiler *compiler, Intent intent)
{
    compiler->body->function->flags |= FUNCTION_USES_THIS;
    if (compiler->body->has_this)
        return (Operand){.kind = OPERAND_THIS};
    return emit_result(compiler, OP_THIS, intent, ABSENT, ABSENT);
}

Operand compile_this_for_member(Compiler *compiler)
{
    if (compiler->body->has_this || !compiler->options.optimizes)
        return compile_this(compiler, INTENT_READ);
    compiler->body->function->flags |= FUNCTION_USES_THIS;
    emit(compiler, OP_REQUIRE_THIS, 0, ABSENT, ABSENT, ABSENT);
    return (Operand){.kind = OPERAND_THIS};
}

Operand chain_skip_null(Compiler *compiler, Operand object, Chain *chain)
{
    if (object.kind == OPERAND_THIS)
        return object;
    if (!chain->end)
        chain->end = label_new(compiler);
    object = emit_settle(compiler, object);
    emit(compiler, OP_JUMP_IF_HOLDS, 0, operand_label(chain->end), object, operand_number(MAY_BE_NULL));
    return object;
}

Operand chain_finish(Compiler *compiler, Operand result, const Chain *chain)
{
    if (!chain->end)
        return result;
    result = emit_settle(compiler, result);
    label_bind(compiler, chain->end);
    return result;
}

static Access access_of(Operand base)
{
    return (Access){.root = ROOT_OPERAND, .base = base, .name = ABSENT};
}

static Access access_by_name(AccessRoot root, Operand name)
{
    return (Access){.root = root, .base = ABSENT, .name = name};
}

static void check_response_header(Compiler *compiler, const Ast *node, Intent intent)
{
    uint32_t local = (uint32_t)body_local(compiler, compile_text(compiler, node->text)).index;

    if (intent == INTENT_WRITE || local < compiler->body->function->parameter_count)
        compiler->body->sets_response_header = true;
    else if (intent == INTENT_READ && !compiler->body->sets_response_header)
        compile_warn(compiler, E_DEPRECATED, node->line,
                     "The predefined locally scoped $http_response_header variable is deprecated, call "
                     "http_get_last_response_headers() instead");
}

static Access prepare_variable(Compiler *compiler, const Ast *node, Intent intent)
{
    bool is_php5 = compiles_php5(compiler);

    if (ast_is_this(node))
        return access_of(compile_this(compiler, intent | (is_php5 ? MODE_THIS_IS_VARIABLE : 0)));
    if (ast_is_globals(node))
        return access_of(emit_result(compiler, OP_GLOBALS, is_php5 && intent == INTENT_WRITE ? MODE_GLOBALS_BOUND : 0,
                                     ABSENT, ABSENT));

    String *name = compile_text(compiler, node->text);
    if (is_php5 && string_is(name, "php_errormsg"))
        compiler->body->needs_variables = true;
    if (!is_php5 && string_is(name, "http_response_header"))
        check_response_header(compiler, node, intent);
    if (ast_is_local(node))
        return access_of(body_local(compiler, name));
    return access_by_name(ROOT_GLOBAL, operand_constant(value_string(name)));
}

Operand compile_member_name(Compiler *compiler, const Ast *node)
{
    Operand name = compile_expression(compiler, node);

    return name.kind == OPERAND_CONSTANT && !operand_is_string(name) ? emit_settle(compiler, name) : name;
}

static void add_step(Compiler *compiler, Access *access, bool is_property, Operand key)
{
    *ARENA_PUSH(&compiler->arena, access->steps, access->step_count) =
        (AccessStep){is_property, key, compiler->body->line};
}

static Access prepare_element(Compiler *compiler, const Ast *node, Intent intent, Chain *chain)
{
    const Ast *offset = node->child[1];

    if (ast_is_globals(node->child[0])) {
        if (!offset)
            compile_fail(compiler, node->line,
                         is_reading(intent) ? "Cannot use [] for reading" : "Cannot append to $GLOBALS");
        return access_by_name(ROOT_GLOBAL, compile_expression(compiler, offset));
    }
    if (!offset && (is_reading(intent) || intent == INTENT_UNSET))
        compile_fail(compiler, node->line, "Cannot use [] for %s", intent == INTENT_UNSET ? "unsetting" : "reading");

    Access access = access_prepare(compiler, node->child[0], ast_is_this(node->child[0]) ? INTENT_READ : intent, chain);
    if (access.is_of_temporary && !is_reading(intent) && intent != INTENT_REFERENCE)
        compile_fail(compiler, node->line, "Cannot use temporary expression in write context");
    add_step(compiler, &access, false, offset ? compile_expression(compiler, offset) : ABSENT);
    return access;
}

static Access prepare_property(Compiler *compiler, const Ast *node, Intent intent, Chain *chain)
{
    bool is_quiet = compiles_php5(compiler) && intent == INTENT_QUIET;
    Access access = ast_is_this(node->child[0])
                        ? access_of(is_quiet ? compile_this(compiler, INTENT_QUIET) : compile_this_for_member(compiler))
                        : access_prepare(compiler, node->child[0], intent, chain);

    if ((node->child[0]->kind == AST_CONSTANT || node->child[0]->kind == AST_CLASS_CONSTANT) && !is_reading(intent) &&
        intent != INTENT_REFERENCE)
        compile_fail(compiler, node->line, "Cannot use temporary expression in write context");
    if (node->kind == AST_NULLSAFE_PROPERTY) {
        Operand object = access_read(compiler, &access, access.step_count, intent);
        if (object.kind == OPERAND_LOCAL && intent == INTENT_QUIET)
            object = emit_result(compiler, OP_LOAD_QUIET, 0, object, ABSENT);
        access = access_of(chain_skip_null(compiler, object, chain));
    }
    add_step(compiler, &access, true, compile_member_name(compiler, node->child[1]));
    return access;
}

static Access prepare_static_property(Compiler *compiler, const Ast *node, Chain *chain)
{
    Operand class = compile_class_link(compiler, node->child[0], chain);

    return (Access){.root = ROOT_STATIC, .base = class, .name = compile_member_name(compiler, node->child[1])};
}

static Access prepare_expression(Compiler *compiler, const Ast *node, Intent intent, Chain *chain)
{
    if (ast_is_call(node))
        return access_of(compile_call(compiler, node, is_reading(intent) ? 0 : CALL_KEEPS_REFERENCE, chain));

    Access access = access_of(compile_expression(compiler, node));
    access.is_of_temporary = node->kind != AST_NEW && node->kind != AST_CLONE && node->kind != AST_ASSIGN_REFERENCE &&
                             node->kind != AST_INCLUDE && node->kind != AST_YIELD;
    return access;
}

Access access_prepare(Compiler *compiler, const Ast *node, Intent intent, Chain *chain)
{
    compile_check_stack(compiler, node);
    compiler->body->line = node->line;
    switch (node->kind) {
    case AST_VARIABLE:
        return prepare_variable(compiler, node, intent);
    case AST_DYNAMIC_VARIABLE:
        compiler->body->needs_variables = true;
        return access_by_name(ROOT_VARIABLE, compile_expression(compiler, node->child[0]));
    case AST_INDEX:
        return prepare_element(compiler, node, intent, chain);
    case AST_PROPERTY:
    case AST_NULLSAFE_PROPERTY:
        return prepare_property(compiler, node, intent, chain);
    case AST_STATIC_PROPERTY:
        return prepare_static_property(compiler, node, chain);
    default:
        return prepare_expression(compiler, node, intent, chain);
    }
}

static uint32_t variable_mode(const Access *access, Intent intent)
{
    return intent | (access->root == ROOT_GLOBAL ? MODE_GLOBAL : 0);
}

static Operand read_step(Compiler *compiler, Operand container, const AccessStep *step, Intent intent)
{
    bool is_quiet = intent == INTENT_QUIET;
    bool is_constant = compiler->body->is_constant_expression;
    Value folded;

    compiler->body->line = step->line;
    if (step->is_property)
        return emit_result(compiler, is_quiet ? OP_PROPERTY_QUIET : OP_PROPERTY, is_constant, container, step->key);
    if (fold_element(container, step->key, &folded))
        return operand_constant(folded);
    return emit_result(compiler, is_quiet ? OP_ELEMENT_QUIET : OP_ELEMENT, is_constant, container, step->key);
}

Operand access_read(Compiler *compiler, const Access *access, uint32_t step_count, Intent intent)
{
    Operand value = access->base;

    if (access->root == ROOT_STATIC)
        value = emit_result(compiler, OP_STATIC_PROPERTY, intent, access->base, access->name);
    else if (access->root != ROOT_OPERAND)
        value = emit_result(compiler, OP_VARIABLE, variable_mode(access, intent), access->name, ABSENT);
    else if (value.kind == OPERAND_THIS && access->step_count == 0)
        value = emit_settle(compiler, value);
    for (uint32_t i = 0; i < step_count; i++)
        value = read_step(compiler, value, &access->steps[i], intent);
    return value;
}

/* The mode for fetching the place that step `next` looks into, or the final place if there is no such step. */
static uint32_t place_mode(const Access *access, uint32_t next, Intent intent)
{
    if (next == access->step_count)
        return intent;
    return (intent == INTENT_REFERENCE ? INTENT_WRITE : intent) |
           (access->steps[next].is_property ? MODE_FOR_PROPERTY : MODE_FOR_ELEMENT);
}

static Operand root_place(Compiler *compiler, const Access *access, Intent intent)
{
    uint32_t mode = place_mode(access, 0, intent);

    if (access->root == ROOT_STATIC)
        return emit_result(compiler, OP_PLACE_STATIC, mode, access->base, access->name);
    if (access->root != ROOT_OPERAND)
        return emit_result(compiler, OP_PLACE_VARIABLE, variable_mode(access, mode & MODE_VALUE_MASK), access->name,
                           ABSENT);
    if (access->is_of_temporary && access->step_count > 0 &&
        (!access->steps[0].is_property || access->base.kind == OPERAND_CONSTANT)) {
        if (intent != INTENT_REFERENCE)
            compile_fail(compiler, compiler->body->line, "Cannot use temporary expression in write context");
        Operand message = operand_constant(
            value_string(compile_format(compiler, "Cannot use temporary expression in write context")));
        emit(compiler, OP_FAIL, 0, ABSENT, message, ABSENT);
    }
    return access->base.kind == OPERAND_CONSTANT ? emit_settle(compiler, access->base) : access->base;
}

Operand access_place(Compiler *compiler, const Access *access, uint32_t step_count, Intent intent)
{
    Operand place = root_place(compiler, access, intent);

    for (uint32_t i = 0; i < step_count; i++) {
        const AccessStep *step = &access->steps[i];
        compiler->body->line = step->line;
        place = emit_result(compiler, step->is_property ? OP_PLACE_PROPERTY : OP_PLACE_ELEMENT,
                            place_mode(access, i + 1, intent), place, step->key);
    }
    return place;
}

Operand access_reference(Compiler *compiler, const Access *access)
{
    Operand place = access_place(compiler, access, access->step_count, INTENT_REFERENCE);

    if (access->root == ROOT_OPERAND && access->step_count == 0)
        return emit_result(compiler, OP_REFERENCE, 0, place, ABSENT);
    return place;
}

Operand compile_link(Compiler *compiler, const Ast *node, Intent intent, Chain *chain)
{
    Access access = access_prepare(compiler, node, intent, chain);

    return access_read(compiler, &access, access.step_count, intent);
}

Operand compile_read(Compiler *compiler, const Ast *node, Intent intent)
{
    Chain chain = {0};

    return chain_finish(compiler, compile_link(compiler, node, intent, &chain), &chain);
}

Operand compile_reference(Compiler *compiler, const Ast *node)
{
    Chain chain = {0};

    if (ast_is_nullsafe_chain(node))
        compile_fail(compiler, node->line, "Cannot take reference of a nullsafe chain");
    Access access = access_prepare(compiler, node, INTENT_WRITE, &chain);
    return ast_is_call(node) ? emit_settle(compiler, access.base) : access_reference(compiler, &access);
}
