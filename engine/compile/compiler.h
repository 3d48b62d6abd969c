/* compiler.h: what the compiler's files share while they turn one syntax tree into a Unit. */
#pragma once
#include "compile/compile.h"
#include "syntax/ast.h"

typedef struct Compiler {
    Vm *vm;
    Arena arena; /* the tree, and whatever else ends with the compilation */
    CompileOptions options;
    String *path; /* only for the location of a fatal error */
    const Ast *tree;
    Unit *unit;
    bool strict_types;
    int32_t ticks; /* of declare(ticks), or 0 */

    String *namespace_name;  /* empty in the global namespace */
    struct Imports *imports; /* names.c's own; NULL at first */

    Class *class; /* the declaration whose members are being compiled, or NULL */
    const Function
        *function; /* the innermost function: a script's main, or NULL among a class's constants and properties */
    String *property_name; /* in a property's default, attributes or hooks; else NULL */
    struct Body *body;     /* the bytecode being written: see body.h */

    /* Vectors in the arena, which become the unit's. */
    UnitFunction *functions;
    const Class **classes;
    Attributes *constant_attributes;
    Diagnostic *diagnostics;
    Array *top_level_functions; /* a table of AST_FUNCTION nodes by lowercase name */
    Array *hoisted_classes;     /* the same of those so far that are declared as soon as the unit is loaded */
} Compiler;

/* compile.c */

struct ParseResult compile_parse(Compiler *compiler, const char *source, size_t length);

NORETURN void compile_fail(Compiler *compiler, uint32_t line, const char *format, ...) PRINTF_LIKE(3, 4);
void compile_warn(Compiler *compiler, ErrorLevel level, uint32_t line, const char *format, ...) PRINTF_LIKE(4, 5);

/* Every recursion over the tree starts with this. */
void compile_check_stack(Compiler *compiler, const Ast *node);

/* Memory that lasts as long as the unit: zeroed, or a copy. NULL for a size of 0. */
void *compile_allocate(Compiler *compiler, size_t size);
void *compile_keep(Compiler *compiler, const void *items, size_t size);

/* Return interned strings. */
String *compile_text(Compiler *compiler, AstText text);
String *compile_format(Compiler *compiler, const char *format, ...) PRINTF_LIKE(2, 3);
String *compile_lowercase(Compiler *compiler, const String *string);
String *compile_doc_comment(Compiler *compiler, const Ast *node); /* or NULL */

/* names.c: namespaces and imports. Strings are interned. */

/* Starts a namespace, with no imports. The caller has checked where the statement stands. */
void names_enter_namespace(Compiler *compiler, String *name);
void names_import(Compiler *compiler, const Ast *use);

/* Returns the full name of something that is declared here, and fails if an import has taken the short one. */
String *names_declare(Compiler *compiler, SymbolKind kind, const Ast *declaration);

/* Whether an AST_NAME is `self`, `parent` or `static`. */
ClassRelation names_relation(const Ast *name);

/* Fails where the compiler can tell that `self`, `parent` or `static` means nothing here. */
void names_check_relation(Compiler *compiler, ClassRelation relation, uint32_t line);

/* Whether `self` is certain to be `compiler->class`, or certain to be none: not so in traits, closures and scripts. */
bool names_scope_is_known(const Compiler *compiler);

/* Resolves an AST_NAME that is not a relation. */
String *names_resolve_class(Compiler *compiler, const Ast *name);

/* Resolves a function's or a constant's AST_NAME. `has_fallback` learns whether the global one is tried next. */
String *names_resolve(Compiler *compiler, SymbolKind kind, const Ast *name, bool *has_fallback);

/* function.c */

/* Compiles any of the five kinds of function, as a member of `compiler->class` if it is a method or a hook. `flags`
 * are added to the node's modifiers. A hook's node has its parameters and return type filled in by the caller. */
Function *compile_function(Compiler *compiler, const Ast *node, String *name, uint32_t flags);

/* signature.c */

/* Fills in the parameters, return type and attributes of `code`, and what `function` derives from them, with all of
 * PHP's checks. `compiler->function` is `function`, whose name, modifiers and kind are set. */
void compile_signature(Compiler *compiler, const Ast *node, Function *function, Code *code);

/* initializer.c */

/* Checks that `expression`, which may be NULL, is a constant expression. `allows_new` is for those of parameters,
 * attributes and global constants. */
Initializer compile_initializer(Compiler *compiler, const Ast *expression, bool allows_new);

/* fold.c */

/* Computes an expression now if that depends on nothing and raises nothing. `value` is immutable. */
bool fold_expression(Compiler *compiler, const Ast *expression, Value *value);

/* attributes.c */

typedef enum AttributeTarget {
    TARGET_CLASS = 1,
    TARGET_FUNCTION = 2,
    TARGET_METHOD = 4,
    TARGET_PROPERTY = 8,
    TARGET_CLASS_CONSTANT = 16,
    TARGET_PARAMETER = 32,
    TARGET_CONSTANT = 64,
} AttributeTarget;

/* `list` may be NULL. A promoted parameter has two targets. */
Attributes compile_attributes(Compiler *compiler, const Ast *list, uint32_t targets);

/* class.c */

/* Compiles a declaration, adds it to `compiler->classes` and returns its index there. */
uint32_t compile_class(Compiler *compiler, const Ast *node, bool is_top_level);
