/* function.c: a function's body, and the instructions ahead of it that receive its arguments. */
#include "compile/body.h"
#include "compile/php5.h"

Function *function_new(Compiler *compiler, String *name, uint32_t flags, uint32_t line)
{
    Function *function = compile_allocate(compiler, sizeof *function);
    Code *code = compile_allocate(compiler, sizeof *code);

    *code = (Code){.return_type = {.mask = MAY_BE_ANY}, .start_line = line, .end_line = line};
    code->unit = compiler->options.declares_builtins && !(flags & FUNCTION_INITIALIZER) ? NULL : compiler->unit;
    *function =
        (Function){.flags = flags | (compiler->strict_types ? FUNCTION_STRICT_TYPES : 0), .code = code, .name = name};
    return function;
}

uint32_t unit_add_function(Compiler *compiler, UnitFunction function)
{
    *ARENA_PUSH(&compiler->arena, compiler->functions, compiler->unit->function_count) = function;
    return compiler->unit->function_count - 1;
}

/* Nothing can tell when these happen, so they all come first, where one handler does the run of them. */
static void receive_constant_defaults(Compiler *compiler, const Ast *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const Initializer *initial = &compiler->body->code->parameters[i].initial;
        compiler->body->line = list->child[i]->line;
        if (initializer_exists(initial) && !initial->thunk)
            emit(compiler, OP_DEFAULT_ARGUMENT, 0, body_local(compiler, compiler->body->local_names[i]),
                 operand_constant(initial->value), ABSENT);
    }
}

static void compute_default(Compiler *compiler, Operand local, const Ast *expression)
{
    Label *passed = label_new(compiler);
    emit(compiler, OP_JUMP_IF_HOLDS, 0, operand_label(passed), local, operand_number(MAY_BE_ANY));
    compiler->body->is_constant_expression = true;
    emit_store(compiler, local, compile_expression(compiler, expression));
    compiler->body->is_constant_expression = false;
    label_bind(compiler, passed);
}

static void receive_parameter(Compiler *compiler, Operand local, const Parameter *parameter, const Ast *node)
{
    uint32_t mask = parameter->type.mask & MAY_BE_ANY;

    compiler->body->line = node->line;
    if (parameter->initial.thunk)
        compute_default(compiler, local, node->child[AST_PARAMETER_DEFAULT]);
    if (mask != MAY_BE_ANY && parameter->flags & PARAMETER_VARIADIC)
        emit(compiler, OP_CHECK_VARIADIC, 0, local, ABSENT, ABSENT);
    else if (mask != MAY_BE_ANY)
        emit(compiler, OP_CHECK_ARGUMENT, 0, local, operand_number(mask), ABSENT);
}

static void promote_parameter(Compiler *compiler, const Parameter *parameter)
{
    Operand value = body_local(compiler, parameter->name);
    bool binds = parameter->flags & PARAMETER_BY_REFERENCE;
    Operand object = compile_this(compiler, INTENT_READ);

    if (binds)
        value = emit_result(compiler, OP_REFERENCE, 0, value, ABSENT);
    emit(compiler, OP_ASSIGN_PROPERTY, binds ? MODE_BINDS : 0, object, operand_constant(value_string(parameter->name)),
         value);
}

static void compile_prologue(Compiler *compiler, const Ast *node)
{
    const Ast *list = node->child[AST_FUNCTION_PARAMETERS];
    const Code *code = compiler->body->code;
    uint32_t count = list ? list->count : 0;
    String **php5_names = count && compiles_php5(compiler) ? php5_receiving_names(compiler, node) : NULL;

    for (uint32_t i = 0; i < count; i++)
        body_local(compiler, php5_names ? php5_names[i] : code->parameters[i].name);
    if (compiler->body->function->flags & FUNCTION_ANONYMOUS)
        declare_captures(compiler, node);
    if (list)
        receive_constant_defaults(compiler, list);
    for (uint32_t i = 0; i < count; i++)
        receive_parameter(compiler, body_local(compiler, php5_names ? php5_names[i] : code->parameters[i].name),
                          &code->parameters[i], list->child[i]);
    if (php5_names)
        php5_copy_parameters(compiler, node, php5_names);
    for (uint32_t i = 0; i < count; i++)
        if (code->parameters[i].flags & PARAMETER_PROMOTED)
            promote_parameter(compiler, &code->parameters[i]);
    if (code->capture_count > 0)
        emit(compiler, OP_RECEIVE_CAPTURES, 0, body_local(compiler, compiler->body->statics[0].name),
             operand_number(code->capture_count), ABSENT);
    if (compiler->body->function->flags & FUNCTION_GENERATOR) {
        compiler->body->line = node->line;
        check_generator_type(compiler, node->line);
        emit(compiler, OP_GENERATOR_START, 0, ABSENT, ABSENT, ABSENT);
    }
}

/* `set => value;` assigns the property. */
static void compile_short_setter(Compiler *compiler, const Ast *expression)
{
    Operand value = compile_expression(compiler, expression);
    Operand name = operand_constant(value_string(compiler->property_name));

    emit(compiler, OP_ASSIGN_PROPERTY, 0, compile_this(compiler, INTENT_READ), name, value);
}

static void compile_body(Compiler *compiler, const Ast *node, Function *function)
{
    const Ast *statements = node->child[AST_FUNCTION_BODY];
    Body *body = body_enter(compiler, function, (Code *)function->code);

    body->has_this = ((node->kind == AST_METHOD && !compiles_php5(compiler)) || node->kind == AST_HOOK) &&
                     !(function->flags & MODIFIER_STATIC);
    body->statements = statements;
    compile_prologue(compiler, node);
    if (statements->kind == AST_BLOCK)
        compile_statement(compiler, statements);
    else if (node->kind == AST_HOOK && ast_text_is(node, "set"))
        compile_short_setter(compiler, statements);
    else if (function->code->return_type.mask & MAY_BE_NEVER)
        compile_discarded(compiler, statements);
    else
        compile_return(compiler, statements, statements->line);
    body->line = node->end_line;
    compile_final_return(compiler);
    resolve_gotos(compiler);
    body_assemble(compiler);
    body_leave(compiler);
}

Function *compile_function(Compiler *compiler, const Ast *node, String *name, uint32_t flags)
{
    const Function *outer = compiler->function;

    compile_check_stack(compiler, node);
    flags |= node->flags & MODIFIER_ALL;
    flags |= node->flags & AST_FLAG_BY_REFERENCE ? FUNCTION_RETURNS_REFERENCE : 0;
    flags |= node->flags & AST_FLAG_GENERATOR ? FUNCTION_GENERATOR : 0;
    flags |= compiler->options.declares_builtins ? FUNCTION_BUILTIN : 0;
    Function *function = function_new(compiler, name, flags, node->line);
    Code *code = (Code *)function->code;
    code->end_line = node->end_line;
    code->doc_comment = compile_doc_comment(compiler, node);
    if (node->kind == AST_HOOK)
        function->hooked_property = compiler->property_name;

    compiler->function = function;
    compile_signature(compiler, node, function, code);
    if (node->child[AST_FUNCTION_BODY] && !compiler->options.declares_builtins)
        compile_body(compiler, node, function);
    compiler->function = outer;
    return function;
}

void compile_function_statement(Compiler *compiler, const Ast *node, bool is_top_level)
{
    String *name = names_declare(compiler, SYMBOL_FUNCTION, node);
    Class *class = compiler->class;
    String *property_name = compiler->property_name;

    if (string_is_ignoring_case(name, "__autoload") && !compiles_php5(compiler))
        compile_fail(compiler, node->line, "__autoload() is no longer supported, use spl_autoload_register() instead");
    if (ast_text_is(node, "assert") && !compiler->options.declares_builtins && !compiles_php5(compiler))
        compile_fail(compiler, node->line,
                     "Defining a custom assert() function is not allowed, as the function has special semantics");

    compiler->class = NULL;
    compiler->property_name = NULL;
    const Function *function = compile_function(compiler, node, name, 0);
    compiler->class = class;
    compiler->property_name = property_name;

    uint32_t index = unit_add_function(
        compiler, (UnitFunction){name_new(compiler->vm, SYMBOL_FUNCTION, name, false), function, is_top_level});
    if (!is_top_level)
        emit(compiler, OP_DECLARE_FUNCTION, 0, ABSENT, operand_number(index), ABSENT);
}
