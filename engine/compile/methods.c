/* methods.c: checks a method's modifiers, and adds it to its class. */
#include "compile/declarations.h"
#include "compile/member_rules.h"
#include "compile/php5.h"

static void check_abstract_method(Compiler *compiler, const Ast *node)
{
    const Class *class = compiler->class;
    const char *name = node->text.bytes;

    /* PHP 5 leaves it to the linker. */
    if (class->flags & (MODIFIER_ABSTRACT | CLASS_TRAIT) ||
        (compiles_php5(compiler) && !(class->flags & CLASS_INTERFACE)))
        return;
    if (class->flags & CLASS_ANONYMOUS)
        compile_fail(compiler, node->line, "Anonymous class method %s() must not be abstract", name);
    if (class->flags & (CLASS_ENUM | CLASS_INTERFACE))
        compile_fail(compiler, node->line, "%s method %s::%s() must not be abstract",
                     class->flags & CLASS_ENUM ? "Enum" : "Interface", class_name(class), name);
    compile_fail(compiler, node->line, "Class %s declares abstract method %s() and must therefore be declared abstract",
                 class_name(class), name);
}

static void check_interface_method(Compiler *compiler, const Ast *node)
{
    const char *class = class_name(compiler->class), *name = node->text.bytes;

    if (!(node->flags & MODIFIER_PUBLIC))
        compile_fail(compiler, node->line, "Access type for interface method %s::%s() must be public", class, name);
    if (node->flags & MODIFIER_FINAL)
        compile_fail(compiler, node->line, "Interface method %s::%s() must not be final", class, name);
}

static void check_body(Compiler *compiler, const Ast *node, bool is_abstract)
{
    const char *class = class_name(compiler->class), *name = node->text.bytes;
    const char *kind = compiler->class->flags & CLASS_INTERFACE ? "Interface" : "Abstract";
    bool has_body = node->child[AST_FUNCTION_BODY];

    if (is_abstract && (node->flags & MODIFIER_PRIVATE) && !(compiler->class->flags & CLASS_TRAIT))
        compile_fail(compiler, node->line, "%s function %s::%s() cannot be declared private", kind, class, name);
    if (is_abstract && has_body)
        compile_fail(compiler, node->line, "%s function %s::%s() cannot contain body", kind, class, name);
    if (!is_abstract && !has_body)
        compile_fail(compiler, node->line, "Non-abstract method %s::%s() must contain body", class, name);
}

static void check_modifiers(Compiler *compiler, const Ast *node)
{
    bool is_in_interface = compiler->class->flags & CLASS_INTERFACE;

    if ((node->flags & MODIFIER_PRIVATE) && (node->flags & MODIFIER_FINAL) && !ast_text_is(node, "__construct"))
        compile_warn(compiler, E_COMPILE_WARNING, node->line,
                     "Private methods cannot be final as they are never overridden by other classes");
    if (node->flags & MODIFIER_ABSTRACT)
        check_abstract_method(compiler, node);
    if (is_in_interface)
        check_interface_method(compiler, node);
    check_body(compiler, node, is_in_interface || (node->flags & MODIFIER_ABSTRACT));
}

static void check_magic(Compiler *compiler, const Ast *node, const Function *method)
{
    const char *warning;
    const char *fault = magic_method_fault(compiler->vm, compiler->class, method, &warning);

    if (warning)
        compile_warn(compiler, E_WARNING, node->line, "%s", warning);
    if (fault)
        compile_fail(compiler, node->line, "%s", fault);
}

void compile_method(Compiler *compiler, const Ast *members, const Ast *node)
{
    Class *class = compiler->class;
    String *name = compile_text(compiler, node->text), *key = compile_lowercase(compiler, name);
    bool is_checked = !compiler->options.declares_builtins;
    uint32_t flags = (class->flags & CLASS_INTERFACE ? MODIFIER_ABSTRACT : 0) |
                     (string_is(key, "__construct") ? FUNCTION_CONSTRUCTOR : 0);

    if (compiles_php5(compiler))
        node = php5_correct_magic_method(compiler, node);
    if (compiles_php5(compiler) && php5_is_named_constructor(compiler, members, node)) {
        if (node->flags & MODIFIER_STATIC)
            compile_fail(compiler, node->line, "Constructor %s::%s() cannot be static", class_name(class), name->bytes);
        flags |= FUNCTION_CONSTRUCTOR;
    }
    if (is_checked)
        check_modifiers(compiler, node);
    if (table_find(class->methods, key))
        compile_fail(compiler, node->line, "Cannot redeclare %s::%s()", class_name(class), name->bytes);

    const Function *method = compile_function(compiler, node, name, flags);
    if (is_checked)
        check_magic(compiler, node, method);
    table_set(compiler->vm, &class->methods, key, method);
}
