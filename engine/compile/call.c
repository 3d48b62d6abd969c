/* call.c: finding the callee of a call or of `new`, and starting its frame. */
#include "compile/body.h"
#include "compile/php5.h"
#include "syntax/ast_print.h"

#define UNKNOWN_CALLEE ((Callee){.name = ABSENT})

static Operand begin_frame(Compiler *compiler, Opcode opcode, Operand b, Operand c)
{
    return emit_opening(compiler, LIVE_CALL, opcode, 0, b, c);
}

const Function *call_find_builtin(Compiler *compiler, const Ast *name)
{
    bool has_fallback;
    const String *resolved = names_resolve(compiler, SYMBOL_FUNCTION, name, &has_fallback);

    return has_fallback ? NULL : symbol_find_builtin(compiler->vm, SYMBOL_FUNCTION, resolved->bytes, resolved->length);
}

/* These reach their caller's variables by name. A call through a value may not, so the name as written tells. */
static bool reads_caller_variables(const Compiler *compiler, const Ast *name)
{
    if (compiles_php5(compiler) &&
        (ast_text_is(name, "parse_str") || ast_text_is(name, "preg_replace") || ast_text_is(name, "assert")))
        return true;
    return ast_text_is(name, "extract") || ast_text_is(name, "compact") || ast_text_is(name, "get_defined_vars");
}

Operand call_begin_named(Compiler *compiler, const Ast *name)
{
    bool has_fallback;
    String *resolved = names_resolve(compiler, SYMBOL_FUNCTION, name, &has_fallback);

    compiler->body->needs_variables |= reads_caller_variables(compiler, name);
    return begin_frame(compiler, OP_PREPARE_FUNCTION,
                       operand_name(name_new(compiler->vm, SYMBOL_FUNCTION, resolved, has_fallback)), ABSENT);
}

static Operand call_function_named(Compiler *compiler, const Ast *node, const Ast *arguments, uint32_t mode)
{
    bool has_fallback;
    String *resolved = names_resolve(compiler, SYMBOL_FUNCTION, node->child[0], &has_fallback);
    Operand name = operand_name(name_new(compiler->vm, SYMBOL_FUNCTION, resolved, has_fallback));
    Callee callee = {call_find_builtin(compiler, node->child[0]), NULL, ABSENT};
    Operand result;

    if (reads_caller_variables(compiler, node->child[0]) ||
        reads_caller_variables(compiler, &(Ast){.text = {resolved->bytes, resolved->length}}))
        compiler->body->needs_variables = true;
    if (callee.builtin && compile_intrinsic(compiler, callee.builtin, node, mode, &result))
        return result;
    if (callee.builtin)
        arguments = arguments_by_position(compiler, callee.builtin, arguments);
    if (!callee.builtin && compiler->options.optimizes && !php5_has_reference_argument(arguments))
        callee.declaration = table_find_lowercase(compiler->top_level_functions, resolved->bytes, resolved->length);
    if ((!callee.builtin && !callee.declaration) || !arguments_are_plain(arguments)) {
        Operand frame = begin_frame(compiler, OP_PREPARE_FUNCTION, name, ABSENT);
        return compile_arguments_and_call(compiler, frame, callee, arguments, mode, node->line);
    }
    callee.name = callee.builtin ? operand_constant(value_pointer(callee.builtin)) : name;
    Operand frame = live_push(compiler, LIVE_RESERVED, live_next(compiler), NULL);
    return compile_arguments_and_call(compiler, frame, callee, arguments, mode, node->line);
}

/* In a namespace, `strlen($a)` is the built-in unless the namespace turns out to have its own. */
static Operand call_guarded_builtin(Compiler *compiler, const Ast *node, uint32_t mode)
{
    Label *has_own = label_new(compiler), *end = label_new(compiler);
    bool has_fallback;
    String *resolved = names_resolve(compiler, SYMBOL_FUNCTION, node->child[0], &has_fallback);
    Ast global = *node->child[0];

    global.flags = AST_FLAG_FULLY_QUALIFIED;
    emit(compiler, OP_JUMP_IF_DECLARED, true, operand_label(has_own),
         operand_name(name_new(compiler->vm, SYMBOL_FUNCTION, resolved, false)), ABSENT);
    const Ast *call = AST_NODE(&compiler->arena, AST_CALL, node->line, &global, node->child[1]);
    live_drop(compiler, emit_settle(compiler, call_function_named(compiler, call, node->child[1], mode)));
    emit_cold_alternative(compiler, has_own, end);
    Operand result = call_function_named(compiler, node, node->child[1], mode);
    emit_end_of_cold(compiler, end);
    return result;
}

/* Returns the arguments of `assert(condition)` with its source text as the description. */
static const Ast *describe_assertion(Compiler *compiler, const Ast *arguments)
{
    Arena *arena = &compiler->arena;
    Buffer text = buffer_new(compiler->vm);

    buffer_append_text(&text, "assert(");
    if (!ast_print(&text, arguments->child[0], compiler->vm->stack.machine_limit))
        compile_fail(compiler, arguments->line, "Assertion is nested too deeply");
    buffer_append_byte(&text, ')');
    Ast *description = ast_new_text(arena, AST_STRING, arguments->line, text.bytes, text.length);
    buffer_free(&text);
    if (arguments->child[0]->kind == AST_NAMED_ARGUMENT) {
        description = AST_NODE(arena, AST_NAMED_ARGUMENT, arguments->line, description);
        description->text = (AstText){"description", strlen("description")};
    }
    return AST_NODE(arena, AST_LIST, arguments->line, arguments->child[0], description);
}

static Operand compile_assertion(Compiler *compiler, const Ast *node)
{
    const Ast *arguments = node->child[1];
    Operand passed = operand_constant(value_bool(true));
    Label *end = label_new(compiler);

    if (!compiler->options.compiles_assertions)
        return passed;
    if (arguments->count == 1 && arguments->child[0]->kind != AST_UNPACK)
        arguments = describe_assertion(compiler, arguments);
    passed = emit_settle(compiler, passed);
    emit(compiler, OP_JUMP_UNLESS_ASSERTING, 0, operand_label(end), ABSENT, ABSENT);
    live_drop(compiler, passed);
    Operand result = emit_settle(compiler, call_function_named(compiler, node, arguments, 0));
    label_bind(compiler, end);
    return result;
}

static Operand compile_function_call(Compiler *compiler, const Ast *node, uint32_t mode)
{
    const Ast *callee = node->child[0], *arguments = node->child[1];

    if (callee->kind == AST_BUILTIN) {
        Callee known = {callee->builtin, NULL, operand_constant(value_pointer(callee->builtin))};
        Operand frame = live_push(compiler, LIVE_RESERVED, live_next(compiler), NULL);
        return compile_arguments_and_call(compiler, frame, known, arguments, mode, node->line);
    }
    if (callee->kind == AST_STRING && callee->text.length > 0 &&
        !memchr(callee->text.bytes, ':', callee->text.length) && callee->text.bytes[0] != '\\') {
        Ast name = {.kind = AST_NAME, .flags = AST_FLAG_FULLY_QUALIFIED, .line = callee->line, .text = callee->text};
        Ast *call = AST_NODE(&compiler->arena, AST_CALL, node->line, &name, node->child[1]);
        return call_function_named(compiler, call, arguments, mode);
    }
    if (callee->kind != AST_NAME) {
        Operand frame = begin_frame(compiler, OP_PREPARE_VALUE, compile_expression(compiler, callee), ABSENT);
        return compile_arguments_and_call(compiler, frame, UNKNOWN_CALLEE, arguments, mode, node->line);
    }
    if (ast_text_is(callee, "assert") && !(callee->flags & AST_FLAG_RELATIVE) && arguments->kind == AST_LIST &&
        !compiles_php5(compiler))
        return compile_assertion(compiler, node);
    if (call_falls_back_to_builtin(compiler, node))
        return call_guarded_builtin(compiler, node, mode);
    return call_function_named(compiler, node, arguments, mode);
}

static Operand compile_method_name(Compiler *compiler, const Ast *node)
{
    Operand name = compile_unoptimized(compiler, node, NULL);

    if (name.kind == OPERAND_CONSTANT && !operand_is_string(name))
        compile_fail(compiler, node->line, "Method name must be a string");
    return name;
}

static Operand compile_method_call(Compiler *compiler, const Ast *node, uint32_t mode, Chain *chain)
{
    Operand object = ast_is_this(node->child[0]) ? compile_this_for_member(compiler)
                                                 : compile_link(compiler, node->child[0], INTENT_READ, chain);

    if (node->kind == AST_NULLSAFE_METHOD_CALL)
        object = chain_skip_null(compiler, object, chain);
    if (node->child[2]->kind == AST_CALLABLE_PLACEHOLDER && ast_is_nullsafe_chain(node))
        compile_fail(compiler, node->line, "Cannot combine nullsafe operator with Closure creation");
    Operand frame = begin_frame(compiler, OP_PREPARE_METHOD, object, compile_method_name(compiler, node->child[1]));
    return compile_arguments_and_call(compiler, frame, UNKNOWN_CALLEE, node->child[2], mode, node->child[1]->line);
}

static bool is_parent_hook_call(const Ast *node)
{
    const Ast *property = node->child[0], *hook = node->child[1];

    return property->kind == AST_STATIC_PROPERTY && !(property->flags & AST_FLAG_PARENTHESIZED) &&
           property->child[0]->kind == AST_NAME && names_relation(property->child[0]) == RELATION_PARENT &&
           property->child[1]->kind == AST_STRING && hook->kind == AST_STRING &&
           (ast_text_is(hook, "get") || ast_text_is(hook, "set"));
}

static Operand begin_parent_hook(Compiler *compiler, const Ast *node)
{
    const Function *function = compiler->function;
    String *property = compile_text(compiler, node->child[0]->child[1]->text);
    const char *hook = node->child[1]->text.bytes;
    bool sets = ast_text_is(node->child[1], "set");

    if (!compiler->class)
        compile_fail(compiler, node->line, "Cannot use \"parent\" when no class scope is active");
    if (node->child[2]->kind == AST_CALLABLE_PLACEHOLDER)
        compile_fail(compiler, node->line, "Cannot create Closure for parent property hook call");
    if (!function || !function->hooked_property)
        compile_fail(compiler, node->line, "Must not use parent::$%s::%s() outside a property hook", property->bytes,
                     hook);
    if (!string_equals(function->hooked_property, property))
        compile_fail(compiler, node->line, "Must not use parent::$%s::%s() in a different property ($%s)",
                     property->bytes, hook, function->hooked_property->bytes);
    const char *own_hook = strrchr(function->name->bytes, ':') + 1;
    if (!ast_text_is(node->child[1], own_hook))
        compile_fail(compiler, node->line, "Must not use parent::$%s::%s() in a different property hook (%s)",
                     property->bytes, hook, own_hook);
    return emit_opening(compiler, LIVE_CALL, OP_PREPARE_PARENT_HOOK, sets, operand_constant(value_string(property)),
                        ABSENT);
}

static Operand begin_static_call(Compiler *compiler, const Ast *node, Chain *chain)
{
    const Ast *written = node->child[0];

    if (is_parent_hook_call(node))
        return begin_parent_hook(compiler, node);
    Operand class = compile_class_link(compiler, written, chain);
    return begin_frame(compiler, OP_PREPARE_STATIC, class, compile_method_name(compiler, node->child[1]));
}

Operand compile_call(Compiler *compiler, const Ast *node, uint32_t mode, Chain *chain)
{
    compile_check_stack(compiler, node);
    compiler->body->line = node->line;
    switch (node->kind) {
    case AST_BINARY:
        return compile_pipe(compiler, node, mode);
    case AST_CALL:
        return compile_function_call(compiler, node, mode);
    case AST_STATIC_CALL: {
        Operand frame = begin_static_call(compiler, node, chain);
        return compile_arguments_and_call(compiler, frame, UNKNOWN_CALLEE, node->child[2], mode, node->child[1]->line);
    }
    default:
        return compile_method_call(compiler, node, mode, chain);
    }
}

Operand compile_new(Compiler *compiler, const Ast *node)
{
    const Ast *written = node->child[0], *arguments = node->child[1];
    Label *end = label_new(compiler);

    if (arguments->kind == AST_CALLABLE_PLACEHOLDER)
        compile_fail(compiler, node->line, "Cannot create Closure for new expression");
    Operand class = written->kind == AST_CLASS
                        ? emit_result(compiler, OP_DECLARE_CLASS, 0,
                                      operand_number(compile_class(compiler, written, false)), ABSENT)
                        : compile_class_reference(compiler, written);
    Operand object = emit_result(compiler, OP_NEW, 0, class, arguments->count == 0 ? operand_label(end) : ABSENT);
    Operand frame = live_push(compiler, LIVE_CALL, live_next(compiler), NULL);
    emit_free(compiler, compile_arguments_and_call(compiler, frame, UNKNOWN_CALLEE, arguments, 0, node->line));
    label_bind(compiler, end);
    return object;
}

/* `|> name(...)` needs no closure. */
static Operand begin_piped_call(Compiler *compiler, const Ast *node)
{
    if (node->kind != AST_CALL || node->child[0]->kind != AST_NAME || node->child[1]->kind != AST_CALLABLE_PLACEHOLDER)
        return begin_frame(compiler, OP_PREPARE_VALUE, compile_expression(compiler, node), ABSENT);
    compiler->body->line = node->line;
    return call_begin_named(compiler, node->child[0]);
}

Operand compile_pipe(Compiler *compiler, const Ast *node, uint32_t mode)
{
    const Ast *right = node->child[1];

    if (right->kind == AST_ARROW_FUNCTION && !(right->flags & AST_FLAG_PARENTHESIZED))
        compile_fail(compiler, right->line, "Arrow functions on the right hand side of |> must be parenthesized");
    Operand argument = emit_settle(compiler, compile_expression(compiler, node->child[0]));
    Operand frame = begin_piped_call(compiler, right);
    emit_copy(compiler, argument);
    compiler->body->line = right->line;
    Operand result =
        emit_call(compiler, OP_CALL, mode & ~CALL_IS_ARGUMENT, frame, operand_number(1), operand_number(1));
    emit_free(compiler, argument);
    return result;
}

Operand compile_shell(Compiler *compiler, const Ast *node)
{
    Arena *arena = &compiler->arena;
    Ast *name = ast_new_text(arena, AST_NAME, node->line, "shell_exec", strlen("shell_exec"));

    name->flags = AST_FLAG_FULLY_QUALIFIED;
    compile_warn(compiler, E_DEPRECATED, node->line,
                 "The backtick (`) operator is deprecated, use shell_exec() instead");
    return compile_expression(
        compiler, AST_NODE(arena, AST_CALL, node->line, name, AST_NODE(arena, AST_LIST, node->line, node->child[0])));
}
