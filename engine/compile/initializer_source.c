/* initializer_source.c: the text of a constant expression as Reflection shows it, with its names resolved. */
#include "compile/declarations.h"
#include "syntax/ast_print.h"

static Ast *name_node(Compiler *compiler, const Ast *written, const String *text, uint32_t flags)
{
    Ast *name = ast_new_text(&compiler->arena, AST_NAME, written->line, text->bytes, text->length);

    name->flags = flags;
    return name;
}

/* PHP leaves the class of a constant as it was written unless resolving changes it. */
static Ast *resolve_class_name(Compiler *compiler, const Ast *name, AstKind parent)
{
    if (names_relation(name) != RELATION_NAMED)
        return (Ast *)name;

    const String *resolved = names_resolve_class(compiler, name);
    if (parent == AST_CLASS_CONSTANT && string_is(resolved, name->text.bytes))
        return (Ast *)name;
    return name_node(compiler, name, resolved, AST_FLAG_FULLY_QUALIFIED);
}

static Ast *resolve_name(Compiler *compiler, const Ast *name, AstKind parent)
{
    bool has_fallback;

    if (parent == AST_CALL) {
        const String *function = names_resolve(compiler, SYMBOL_FUNCTION, name, &has_fallback);
        return name_node(compiler, name, function, name->flags & AST_FLAG_FULLY_QUALIFIED);
    }
    if (parent != AST_CONSTANT)
        return resolve_class_name(compiler, name, parent);
    if (ast_text_is(name, "true") || ast_text_is(name, "false") || ast_text_is(name, "null"))
        return name_node(compiler, name, compile_lowercase(compiler, compile_text(compiler, name->text)), 0);
    return name_node(compiler, name, names_resolve(compiler, SYMBOL_CONSTANT, name, &has_fallback), 0);
}

static Ast *resolve_names(Compiler *compiler, const Ast *node, AstKind parent)
{
    if (!node || node->kind == AST_CLOSURE)
        return (Ast *)node;
    compile_check_stack(compiler, node);
    if (node->kind == AST_NAME)
        return resolve_name(compiler, node, parent);

    Value name;
    if ((node->kind == AST_CLASS_NAME || node->kind == AST_MAGIC_CONSTANT) && fold_expression(compiler, node, &name) &&
        value_is_string(&name))
        return ast_new_text(&compiler->arena, AST_STRING, node->line, name.string->bytes, name.string->length);

    Ast *copy = ast_copy_node(&compiler->arena, node);
    for (uint32_t i = 0; i < node->count; i++)
        copy->child[i] = resolve_names(compiler, node->child[i], node->kind);
    return copy;
}

String *compile_initializer_source(Compiler *compiler, const Ast *expression)
{
    /* A closure shows only its name. It has just been compiled, so it is the unit's newest function. */
    if (expression->kind == AST_CLOSURE)
        return compile_format(compiler, "Closure(%s)",
                              compiler->functions[compiler->unit->function_count - 1].function->name->bytes);

    const Ast *shown = compiler->options.declares_builtins ? expression : resolve_names(compiler, expression, AST_LIST);
    Buffer text = buffer_new(compiler->vm);

    if (!ast_print(&text, shown, compiler->vm->stack.machine_limit))
        compile_fail(compiler, expression->line, "Constant expression is nested too deeply");

    String *source = string_intern(compiler->vm, text.bytes, text.length);
    buffer_free(&text);
    return source;
}
