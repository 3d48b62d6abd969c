/* statement.c: the dispatch over statements, and the simple ones. */
#include "compile/body.h"
#include "compile/php5.h"

static void compile_if(Compiler *compiler, const Ast *node)
{
    Label *end = label_new(compiler);

    for (uint32_t i = 0; i < node->count; i++) {
        const Ast *branch = node->child[i];
        Label *next = label_new(compiler);
        if (branch->child[0])
            compile_branch(compiler, branch->child[0], false, next);
        compile_statement(compiler, branch->child[1]);
        if (i + 1 < node->count)
            emit_jump(compiler, end);
        label_bind(compiler, next);
    }
    label_bind(compiler, end);
}

static void compile_global(Compiler *compiler, const Ast *variable)
{
    if (ast_is_this(variable) && !compiles_php5(compiler))
        compile_fail(compiler, variable->line, "Cannot use $this as global variable");
    if (ast_is_local(variable)) {
        String *name = compile_text(compiler, variable->text);
        emit(compiler, OP_BIND_GLOBAL, 0, body_local(compiler, name), operand_constant(value_string(name)), ABSENT);
    } else if (variable->kind == AST_DYNAMIC_VARIABLE) {
        compiler->body->needs_variables = true;
        Operand name =
            emit_result(compiler, OP_CAST, TYPE_STRING, compile_expression(compiler, variable->child[0]), ABSENT);
        Operand global =
            emit_result(compiler, OP_PLACE_VARIABLE, INTENT_REFERENCE | MODE_GLOBAL, emit_copy(compiler, name), ABSENT);
        emit(compiler, OP_ASSIGN, MODE_BINDS, emit_result(compiler, OP_PLACE_VARIABLE, INTENT_WRITE, name, ABSENT),
             ABSENT, global);
    }
}

static void compile_static(Compiler *compiler, const Ast *node)
{
    Body *body = compiler->body;
    StaticVariable variable = {.name = compile_text(compiler, node->text), .initial = value_null()};
    Label *end = label_new(compiler);

    if (string_is(variable.name, "this"))
        compile_fail(compiler, node->line, "Cannot use $this as static variable");
    uint32_t earlier_count = body->code->static_count, position = body_static(compiler, variable);
    if (position < earlier_count && (!compiles_php5(compiler) || position < body->code->capture_count))
        compile_fail(compiler, node->line, "Duplicate declaration of static variable $%s", variable.name->bytes);

    const Ast *initial = compiles_php5(compiler) ? php5_static_initial(compiler, node) : node->child[0];
    Operand local = body_local(compiler, variable.name), index = operand_number(position);
    emit(compiler, OP_BIND_STATIC, 0, operand_label(end), local, index);
    Operand value = initial ? compile_expression(compiler, initial) : operand_constant(value_null());
    if (value.kind == OPERAND_CONSTANT)
        body->statics[index.index].initial = value.constant;
    emit(compiler, OP_INITIALIZE_STATIC, 0, local, value, index);
    label_bind(compiler, end);
}

static void compile_by_kind(Compiler *compiler, const Ast *node)
{
    switch (node->kind) {
    case AST_ECHO:
        return emit(compiler, OP_ECHO, 0, ABSENT, compile_expression(compiler, node->child[0]), ABSENT);
    case AST_IF:
        return compile_if(compiler, node);
    case AST_WHILE:
        return compile_while(compiler, node);
    case AST_DO_WHILE:
        return compile_do_while(compiler, node);
    case AST_FOR:
        return compile_for(compiler, node);
    case AST_FOREACH:
        return compile_foreach(compiler, node);
    case AST_SWITCH:
        return compile_switch(compiler, node);
    case AST_BREAK:
    case AST_CONTINUE:
        return compile_break(compiler, node);
    case AST_RETURN:
        return compile_return(compiler, node->child[0], node->line);
    case AST_GOTO:
        return compile_goto(compiler, node);
    case AST_LABEL:
        return compile_label(compiler, node);
    case AST_TRY:
        return compile_try(compiler, node);
    case AST_GLOBAL:
        return compile_global(compiler, node->child[0]);
    case AST_STATIC:
        return compile_static(compiler, node);
    case AST_UNSET:
        return compile_unset(compiler, node->child[0]);
    case AST_DECLARE:
        return compile_declare(compiler, node);
    case AST_USE:
        return names_import(compiler, node);
    case AST_CONSTANTS:
        return compile_constants(compiler, node);
    case AST_HALT_COMPILER:
        compile_fail(compiler, node->line, "__HALT_COMPILER() can only be used from the outermost scope");
    case AST_FUNCTION:
        return compile_function_statement(compiler, node, false);
    case AST_CLASS:
        return compile_class_statement(compiler, node, false);
    default:
        return compile_discarded(compiler, node);
    }
}

void compile_class_statement(Compiler *compiler, const Ast *node, bool is_top_level)
{
    Operand index = operand_number(compile_class(compiler, node, is_top_level));

    compiler->body->line = node->line;
    live_drop(compiler, emit_result(compiler, OP_DECLARE_CLASS, 0, index, ABSENT));
}

void compile_statement(Compiler *compiler, const Ast *node)
{
    compile_check_stack(compiler, node);
    if (node->kind == AST_BLOCK) {
        for (uint32_t i = 0; i < node->count; i++)
            compile_statement(compiler, node->child[i]);
        return;
    }
    compiler->body->line = node->line;
    compile_by_kind(compiler, node);
    if (compiler->ticks > 0 && node->kind != AST_LABEL)
        emit(compiler, OP_TICK, 0, ABSENT, operand_number(compiler->ticks), ABSENT);
}
