/* declarations.h: what the files that compile types, signatures and classes share. */
#pragma once
#include "compile/compiler.h"

/* names.c */

/* Frees the imports, at the end of a compilation. */
void names_end(Compiler *compiler);

bool names_imports_class(const Compiler *compiler, AstText alias);

/* Whether the last segment of the name is a type's keyword, `self`, `parent` or `static`. */
bool class_name_is_reserved(Dialect dialect, const char *bytes, size_t length);

/* Resolves the name after `extends`, `implements` or a class's `use`. `role` is as in "interface name". */
Name names_resolve_ancestor(Compiler *compiler, const Ast *name, const char *role);

/* types.c */

/* `node` may be NULL, for no declaration. */
Type compile_type(Compiler *compiler, const Ast *node);

/* The type as PHP prints it, for a message. */
const char *compile_type_text(Compiler *compiler, const Type *type);

/* Whether a default that is known now fits the type. It turns an int into the float that the type wants. */
bool type_accepts_default(const Type *type, Value *value);

/* initializer_source.c */

String *compile_initializer_source(Compiler *compiler, const Ast *expression);

/* A copy of one node, whose children can then be replaced. The tree itself stays as it was written. */
static inline Ast *ast_copy_node(Arena *arena, const Ast *node)
{
    Ast *copy = ast_new(arena, node->kind, node->line, node->count, node->child);
    Ast **children = copy->child;

    *copy = *node;
    copy->child = children;
    return copy;
}

/* attributes.c */

/* Returns a built-in attribute that is there and applies: one whose error was delayed does not. */
const Attribute *attributes_find_valid(const Attributes *attributes, const char *name);

/* Refuses a built-in attribute: now, or at newInstance() if it is under #[DelayedTargetValidation]. */
void attribute_refuse(Compiler *compiler, const Attributes *attributes, const Attribute *attribute, uint32_t line,
                      String *message);

/* The members of `compiler->class`: properties.c, hooks.c, class_constants.c, methods.c and trait_rules.c */

void compile_properties(Compiler *compiler, const Ast *node);
void compile_promoted_property(Compiler *compiler, const Ast *parameter, const Type *type);
void compile_enum_properties(Compiler *compiler);

bool hooks_make_virtual(Compiler *compiler, const Ast *hooks, const String *property_name);
void compile_hooks(Compiler *compiler, Property *property, const Ast *hooks, const Ast *type);

void compile_class_constants(Compiler *compiler, const Ast *node);
void compile_enum_case(Compiler *compiler, const Ast *node);

/* The value of an AST_CLASS_CONSTANT that names a literal constant declared earlier in the same class, or NULL. */
const Value *own_constant_value(Compiler *compiler, const Ast *node);

/* The same for a public constant of a class that lies earlier in the file, and is declared before any of that runs.
 * In a built-in's declaration, the class is another built-in. */
const Value *foreign_constant_value(Compiler *compiler, const Ast *node);

void compile_method(Compiler *compiler, const Ast *members, const Ast *node);

/* Compiles all the `use` statements among the members. */
void compile_trait_uses(Compiler *compiler, const Ast *members);
