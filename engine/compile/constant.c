/* constant.c: constants of every kind, and references to classes. */
#include "compile/body.h"
#include "compile/declarations.h"
#include "compile/php5.h"

static Operand text_operand(const String *text)
{
    return operand_constant(value_string(text));
}

static bool fold_keyword(const char *name, size_t length, Value *value)
{
    const Ast word = {.text = {name, length}};

    if (ast_text_is(&word, "null"))
        *value = value_null();
    else if (ast_text_is(&word, "true") || ast_text_is(&word, "false"))
        *value = value_bool(length == strlen("true"));
    else
        return false;
    return true;
}

Operand compile_constant(Compiler *compiler, const Ast *node)
{
    const Ast *written = node->child[0];
    bool has_fallback;
    String *name = names_resolve(compiler, SYMBOL_CONSTANT, written, &has_fallback);
    AstText global = has_fallback ? written->text : (AstText){name->bytes, name->length};
    Value value;

    if (fold_keyword(global.bytes, global.length, &value))
        return operand_constant(value);
    if (compiler->unit->halt_offset >= 0 && strcmp(global.bytes, "__COMPILER_HALT_OFFSET__") == 0)
        return operand_constant(value_int(compiler->unit->halt_offset));

    if (!has_fallback || compiler->options.declares_builtins) {
        const Constant *builtin = symbol_find_builtin(compiler->vm, SYMBOL_CONSTANT, global.bytes, global.length);
        if (builtin && builtin->is_foldable && !builtin->is_deprecated)
            return operand_constant(builtin->value);
    }
    Operand named = operand_name(name_new(compiler->vm, SYMBOL_CONSTANT, name, has_fallback));
    return emit_result(compiler, OP_CONSTANT, 0, named, ABSENT);
}

/* The name of the class being compiled, unless only run time can tell it. */
static const String *known_class_name(const Compiler *compiler)
{
    const Class *class = compiler->class;

    return class && !(class->flags & (CLASS_TRAIT | CLASS_ANONYMOUS)) ? class->name.text : NULL;
}

/* Returns NULL where the text depends on the path, or on the class that the code ends up in. */
static const String *magic_text(Compiler *compiler, AstMagic magic)
{
    const Class *class = compiler->class;
    const Function *function = compiler->function;
    bool is_in_function = function && !(function->flags & FUNCTION_SCRIPT);
    bool is_in_closure = function && function->flags & FUNCTION_ANONYMOUS;

    switch (magic) {
    case MAGIC_NAMESPACE:
        return compiler->namespace_name;
    case MAGIC_TRAIT:
        return class && class->flags & CLASS_TRAIT ? class->name.text : string_empty();
    case MAGIC_PROPERTY:
        return compiler->property_name && !is_in_closure ? compiler->property_name : string_empty();
    case MAGIC_CLASS:
        return class ? known_class_name(compiler) : string_empty();
    case MAGIC_FUNCTION:
    case MAGIC_METHOD:
        if (!is_in_function)
            return magic == MAGIC_METHOD && class && compiles_php5(compiler) ? class->name.text : string_empty();
        if (is_in_closure || (magic == MAGIC_METHOD && class && class->flags & CLASS_ANONYMOUS))
            return NULL;
        if (magic == MAGIC_METHOD && class)
            return compile_format(compiler, "%s::%s", class_name(class), function->name->bytes);
        return function->name;
    default:
        return NULL;
    }
}

Operand compile_magic_constant(Compiler *compiler, const Ast *node)
{
    if (node->magic == MAGIC_LINE)
        return operand_constant(value_int(node->line));

    const String *text = magic_text(compiler, node->magic);
    return text ? text_operand(text) : emit_result(compiler, OP_MAGIC, node->magic, ABSENT, ABSENT);
}

static Operand named_class(Compiler *compiler, const Ast *name)
{
    ClassRelation relation = names_relation(name);

    if (relation == RELATION_NAMED)
        return operand_name(name_new(compiler->vm, SYMBOL_CLASS, names_resolve_class(compiler, name), false));
    if (!compiler->body->is_constant_expression)
        names_check_relation(compiler, relation, name->line);
    return operand_number(relation);
}

static Operand emit_class_lookup(Compiler *compiler, Operand value, bool may_be_missing)
{
    if (value.kind != OPERAND_CONSTANT)
        return emit_result(compiler, OP_FIND_CLASS, may_be_missing, value, ABSENT);
    if (!value_is_string(&value.constant))
        compile_fail(compiler, compiler->body->line, "Illegal class name");

    const String *text = value.constant.string;
    size_t backslash = text->bytes[0] == '\\';
    Ast name = {
        .kind = AST_NAME, .line = compiler->body->line, .text = {text->bytes + backslash, text->length - backslash}};
    if (backslash || names_relation(&name) == RELATION_NAMED)
        name.flags = AST_FLAG_FULLY_QUALIFIED;
    return named_class(compiler, &name);
}

static Operand compile_class_operand(Compiler *compiler, const Ast *node, Chain *chain, bool may_be_missing)
{
    if (node->kind == AST_NAME)
        return named_class(compiler, node);
    return emit_class_lookup(compiler, compile_unoptimized(compiler, node, chain), may_be_missing);
}

Operand compile_class_reference(Compiler *compiler, const Ast *node)
{
    return compile_class_operand(compiler, node, NULL, false);
}

Operand compile_class_link(Compiler *compiler, const Ast *node, Chain *chain)
{
    return compile_class_operand(compiler, node, chain, false);
}

Operand compile_optional_class(Compiler *compiler, const Ast *node)
{
    return compile_class_operand(compiler, node, NULL, true);
}

Operand compile_class_constant(Compiler *compiler, const Ast *node)
{
    const Value *known = own_constant_value(compiler, node);

    if (!known && (compiler->options.optimizes || compiler->options.declares_builtins))
        known = foreign_constant_value(compiler, node);
    if (known)
        return operand_constant(*known);
    Operand class = compile_class_reference(compiler, node->child[0]);
    return emit_result(compiler, OP_CLASS_CONSTANT, 0, class, compile_member_name(compiler, node->child[1]));
}

Operand compile_class_name(Compiler *compiler, const Ast *node)
{
    const Ast *written = node->child[0];

    if (written->kind != AST_NAME && written->kind != AST_STRING) {
        Operand object = compile_unoptimized(compiler, written, NULL);
        if (written->kind == AST_INT || written->kind == AST_FLOAT)
            compile_fail(compiler, node->line, "Illegal class name");
        if (object.kind == OPERAND_CONSTANT)
            compile_fail(compiler, node->line, "Cannot use \"::class\" on %s", value_describe(&object.constant));
        return emit_result(compiler, OP_OBJECT_CLASS_NAME, 0, object, ABSENT);
    }

    Operand class = compile_class_reference(compiler, written);
    if (class.kind == OPERAND_NAME)
        return text_operand(class.name.text);
    names_check_relation(compiler, (ClassRelation) class.index, node->line);
    if (names_scope_is_known(compiler) && class.index == RELATION_SELF && known_class_name(compiler))
        return text_operand(known_class_name(compiler));
    if (names_scope_is_known(compiler) && class.index == RELATION_PARENT && compiler->class->parent_name.text)
        return text_operand(compiler->class->parent_name.text);
    return emit_result(compiler, OP_CLASS_NAME, 0, class, ABSENT);
}
