/* script.c: the top level of a file: namespaces, declare(), `const`, and what is declared before the file runs. */
#include "compile/body.h"
#include <inttypes.h>

typedef struct Script {
    Compiler *compiler;
    bool has_braced_namespaces, has_namespace, is_in_braces;
} Script;

static bool is_empty_statement(const Ast *node)
{
    return node->kind == AST_BLOCK && node->count == 0;
}

/* Whether only declare() and empty statements come before it in the file. */
static bool is_first_statement(const Compiler *compiler, const Ast *node)
{
    for (uint32_t i = 0; i < compiler->tree->count; i++) {
        const Ast *statement = compiler->tree->child[i];
        if (statement == node)
            return true;
        if (statement->kind != AST_DECLARE && !is_empty_statement(statement))
            return false;
    }
    return false;
}

static void declare_strict_types(Compiler *compiler, const Ast *node, const Ast *value)
{
    if (!is_first_statement(compiler, node))
        compile_fail(compiler, node->line, "strict_types declaration must be the very first statement in the script");
    if (node->child[1])
        compile_fail(compiler, node->line, "strict_types declaration must not use block mode");
    if (value->kind != AST_INT || (value->integer != 0 && value->integer != 1))
        compile_fail(compiler, node->line, "strict_types declaration must have 0 or 1 as its value");
    compiler->strict_types = value->integer;
    if (compiler->strict_types)
        compiler->body->function->flags |= FUNCTION_STRICT_TYPES;
}

/* It has had its effect before the file was parsed. */
static void declare_encoding(Compiler *compiler, const Ast *node, const Ast *value)
{
    if (!compiler->options.encodings.internal) {
        compile_warn(compiler, E_COMPILE_WARNING, node->line,
                     "declare(encoding=...) ignored because Zend multibyte feature is turned off by settings");
    } else if (value->kind != AST_STRING || !source_encoding_exists(value->text.bytes, value->text.length)) {
        const char *name = value->kind == AST_STRING ? value->text.bytes
                           : value->kind == AST_INT  ? arena_format(&compiler->arena, "%" PRId64, value->integer)
                                                     : arena_format(&compiler->arena, "%.14G", value->real);
        compile_warn(compiler, E_COMPILE_WARNING, node->line, "Unsupported encoding [%s]", name);
    }
    if (!is_first_statement(compiler, node))
        compile_fail(compiler, node->line,
                     "Encoding declaration pragma must be the very first statement in the script");
}

static void apply_directive(Compiler *compiler, const Ast *node, const Ast *item)
{
    const Ast *value = item->child[0];

    if (value->kind > AST_STRING && ast_text_is(item, "encoding"))
        compile_fail(compiler, node->line, "Encoding must be a literal");
    if (value->kind > AST_STRING)
        compile_fail(compiler, node->line, "declare(%s) value must be a literal", item->text.bytes);
    if (ast_text_is(item, "strict_types")) {
        declare_strict_types(compiler, node, value);
    } else if (ast_text_is(item, "ticks")) {
        compiler->ticks = value->kind == AST_INT && value->integer <= INT32_MAX ? (int32_t)value->integer : 0;
    } else if (ast_text_is(item, "encoding")) {
        declare_encoding(compiler, node, value);
    } else {
        compile_warn(compiler, E_COMPILE_WARNING, node->line, "Unsupported declare '%s'", item->text.bytes);
    }
}

void compile_declare(Compiler *compiler, const Ast *node)
{
    int32_t ticks = compiler->ticks;

    for (uint32_t i = 0; i < node->child[0]->count; i++)
        apply_directive(compiler, node, node->child[0]->child[i]);
    if (node->child[1]) {
        compile_statement(compiler, node->child[1]);
        compiler->ticks = ticks;
    }
}

void compile_constants(Compiler *compiler, const Ast *node)
{
    const Ast *items = node->child[0];
    uint32_t attributes_number = 0;

    if (node->child[1]) {
        if (items->count > 1)
            compile_fail(compiler, node->line, "Cannot apply attributes to multiple constants at once");
        Attributes attributes = compile_attributes(compiler, node->child[1], TARGET_CONSTANT);
        *ARENA_PUSH(&compiler->arena, compiler->constant_attributes, compiler->unit->constant_attribute_count) =
            attributes;
        attributes_number = compiler->unit->constant_attribute_count;
    }
    for (uint32_t i = 0; i < items->count; i++) {
        const Ast *item = items->child[i];
        if (ast_text_is(item, "true") || ast_text_is(item, "false") || ast_text_is(item, "null"))
            compile_fail(compiler, item->line, "Cannot redeclare constant '%s'", item->text.bytes);
        Name name = name_new(compiler->vm, SYMBOL_CONSTANT, names_declare(compiler, SYMBOL_CONSTANT, item), false);
        Value folded;
        if (!fold_expression(compiler, item->child[0], &folded))
            check_constant_expression(compiler, item->child[0], true);
        compiler->body->is_constant_expression = true;
        Operand value = compile_expression(compiler, item->child[0]);
        compiler->body->is_constant_expression = false;
        emit(compiler, OP_DECLARE_CONSTANT, 0, operand_name(name), value, operand_number(attributes_number));
    }
}

static void compile_top_level(Script *script, const Ast *node);

static void compile_namespace(Script *script, const Ast *node)
{
    Compiler *compiler = script->compiler;
    const Ast *block = node->child[0];

    if (script->has_namespace && script->has_braced_namespaces != (block != NULL))
        compile_fail(compiler, node->line,
                     "Cannot mix bracketed namespace declarations with unbracketed namespace declarations");
    if (script->is_in_braces)
        compile_fail(compiler, node->line, "Namespace declarations cannot be nested");
    if (!script->has_namespace && !is_first_statement(compiler, node))
        compile_fail(compiler, node->line,
                     "Namespace declaration statement has to be the very first statement or after any declare call in "
                     "the script");
    if (ast_text_is(node, "namespace"))
        compile_fail(compiler, node->line, "Cannot use '%s' as namespace name", node->text.bytes);

    script->has_namespace = true;
    script->has_braced_namespaces = script->is_in_braces = block != NULL;
    names_enter_namespace(compiler, compile_text(compiler, node->text));
    if (block) {
        compile_top_level(script, block);
        names_enter_namespace(compiler, string_empty());
        script->is_in_braces = false;
    }
}

static void compile_top_level(Script *script, const Ast *node)
{
    Compiler *compiler = script->compiler;

    compile_check_stack(compiler, node);
    if (node->kind == AST_BLOCK) {
        for (uint32_t i = 0; i < node->count; i++)
            compile_top_level(script, node->child[i]);
    } else if (node->kind == AST_NAMESPACE) {
        compile_namespace(script, node);
    } else if (node->kind == AST_HALT_COMPILER && !script->is_in_braces) {
        return;
    } else if (script->has_braced_namespaces && !script->is_in_braces) {
        compile_fail(compiler, node->line, "No code may exist outside of namespace {}");
    } else if (node->kind == AST_FUNCTION) {
        compile_function_statement(compiler, node, true);
    } else if (node->kind == AST_CLASS) {
        compile_class_statement(compiler, node, true);
    } else {
        compile_statement(compiler, node);
    }
}

/* These are declared whenever any of the unit runs, so a call can rely on their signatures. */
static void list_top_level_functions(Compiler *compiler, const Ast *block, const char *prefix)
{
    compile_check_stack(compiler, block);
    for (uint32_t i = 0; i < block->count; i++) {
        const Ast *node = block->child[i];
        if (node->kind == AST_NAMESPACE)
            prefix = node->text.length ? arena_format(&compiler->arena, "%s\\", node->text.bytes) : "";
        if (node->kind == AST_NAMESPACE && node->child[0])
            list_top_level_functions(compiler, node->child[0], prefix);
        if (node->kind == AST_FUNCTION) {
            String *name = compile_lowercase(compiler, compile_format(compiler, "%s%s", prefix, node->text.bytes));
            table_set(compiler->vm, &compiler->top_level_functions, name, node);
        }
    }
}

const Function *compile_script(Compiler *compiler)
{
    Function *main = function_new(compiler, string_empty(), FUNCTION_SCRIPT, 1);
    Body *body = body_enter(compiler, main, (Code *)main->code);
    Script script = {.compiler = compiler};

    compiler->function = main;
    body->needs_variables = true;
    body->statements = compiler->tree;
    if (!compiler->options.declares_builtins)
        list_top_level_functions(compiler, compiler->tree, "");
    compile_top_level(&script, compiler->tree);
    if (!compiler->options.declares_builtins) {
        body->code->end_line = body->line =
            compiler->tree->end_line > body->line ? compiler->tree->end_line : body->line;
        Value result = compiler->options.is_eval ? value_null() : value_int(1);
        emit(compiler, OP_RETURN, 0, ABSENT, operand_constant(result), operand_number(MAY_BE_ANY));
        resolve_gotos(compiler);
        body_assemble(compiler);
    }
    body_leave(compiler);
    return main;
}
