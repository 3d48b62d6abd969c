/* names.c: resolves names against the current namespace and its imports. */
#include "compile/declarations.h"
#include "value/relation.h"

enum {
    SYMBOL_KIND_COUNT = SYMBOL_CONSTANT + 1
};

/* Both are by SymbolKind, and keyed by names whose case is folded as that kind's is. */
typedef struct Imports {
    Array *aliases[SYMBOL_KIND_COUNT];  /* the full name that each stands for */
    Array *declared[SYMBOL_KIND_COUNT]; /* the short names that this namespace block has declared so far */
} Imports;

static Imports *imports_of(Compiler *compiler)
{
    if (!compiler->imports) {
        compiler->imports = arena_allocate(&compiler->arena, sizeof(Imports));
        for (int kind = 0; kind < SYMBOL_KIND_COUNT; kind++)
            compiler->imports->aliases[kind] = compiler->imports->declared[kind] = array_empty();
    }
    return compiler->imports;
}

void names_end(Compiler *compiler)
{
    if (!compiler->imports)
        return;
    for (int kind = 0; kind < SYMBOL_KIND_COUNT; kind++) {
        array_release(compiler->vm, compiler->imports->aliases[kind]);
        array_release(compiler->vm, compiler->imports->declared[kind]);
    }
    compiler->imports = NULL;
}

void names_enter_namespace(Compiler *compiler, String *name)
{
    names_end(compiler);
    compiler->namespace_name = name;
}

static String *find_import(const Compiler *compiler, SymbolKind kind, const char *bytes, size_t length)
{
    if (!compiler->imports)
        return NULL;
    const Array *aliases = compiler->imports->aliases[kind];
    const Value *found = kind == SYMBOL_CONSTANT ? array_find_bytes(aliases, bytes, length)
                                                 : array_find_lowercase(aliases, bytes, length);
    return found ? found->pointer : NULL;
}

bool names_imports_class(const Compiler *compiler, AstText alias)
{
    return find_import(compiler, SYMBOL_CLASS, alias.bytes, alias.length) != NULL;
}

static String *fold_case(Compiler *compiler, SymbolKind kind, String *name)
{
    return kind == SYMBOL_CONSTANT ? name : compile_lowercase(compiler, name);
}

static bool is_in_global_namespace(const Compiler *compiler)
{
    return compiler->namespace_name->length == 0;
}

static String *in_namespace(Compiler *compiler, AstText name)
{
    if (is_in_global_namespace(compiler))
        return compile_text(compiler, name);
    return compile_format(compiler, "%s\\%s", compiler->namespace_name->bytes, name.bytes);
}

static AstText last_segment(AstText name)
{
    const char *separator = memrchr(name.bytes, '\\', name.length);
    return separator ? (AstText){separator + 1, name.length - (size_t)(separator + 1 - name.bytes)} : name;
}

bool class_name_is_reserved(Dialect dialect, const char *bytes, size_t length)
{
    static const char *const reserved[] = {"parent", "self",  "static",   "bool",  "false",   "float",
                                           "int",    "null",  "string",   "true",  "void",    "never",
                                           "object", "mixed", "iterable", "array", "callable"};
    const size_t reserved_in_php5 = 3;
    AstText name = last_segment((AstText){bytes, length});

    for (size_t i = 0; i < (dialect == DIALECT_PHP5 ? reserved_in_php5 : COUNT_OF(reserved)); i++)
        if (bytes_compare_ignoring_case(name.bytes, name.length, reserved[i], strlen(reserved[i])) == 0)
            return true;
    return false;
}

static void import_one(Compiler *compiler, const Ast *item, SymbolKind kind)
{
    static const char *const keywords[] = {
        [SYMBOL_FUNCTION] = " function", [SYMBOL_CLASS] = "", [SYMBOL_CONSTANT] = " const"};
    const Ast *written_alias = item->count ? item->child[0] : NULL;
    AstText alias = written_alias ? written_alias->text : last_segment(item->text);
    String *full_name = compile_text(compiler, item->text);
    String *key = fold_case(compiler, kind, compile_text(compiler, alias));
    Imports *imports = imports_of(compiler);

    if (!written_alias && alias.length == item->text.length && is_in_global_namespace(compiler))
        compile_warn(compiler, E_WARNING, item->line, "The use statement with non-compound name '%s' has no effect",
                     alias.bytes);
    if (kind == SYMBOL_CLASS && class_name_is_reserved(compiler->options.dialect, alias.bytes, alias.length))
        compile_fail(compiler, item->line, "Cannot use %s as %s because '%s' is a special class name", full_name->bytes,
                     alias.bytes, alias.bytes);

    bool hides_declaration = table_find(imports->declared[kind], key) &&
                             !string_equals_ignoring_case(full_name, in_namespace(compiler, alias));
    if (hides_declaration || table_find(imports->aliases[kind], key))
        compile_fail(compiler, item->line, "Cannot use%s %s as %s because the name is already in use", keywords[kind],
                     full_name->bytes, alias.bytes);
    table_set(compiler->vm, &imports->aliases[kind], key, full_name);
}

void names_import(Compiler *compiler, const Ast *use)
{
    for (uint32_t i = 0; i < use->count; i++) {
        const Ast *item = use->child[i];
        import_one(compiler, item,
                   item->flags & AST_FLAG_FUNCTION   ? SYMBOL_FUNCTION
                   : item->flags & AST_FLAG_CONSTANT ? SYMBOL_CONSTANT
                                                     : SYMBOL_CLASS);
    }
}

String *names_declare(Compiler *compiler, SymbolKind kind, const Ast *declaration)
{
    String *name = in_namespace(compiler, declaration->text);
    const String *imported = find_import(compiler, kind, declaration->text.bytes, declaration->text.length);

    if (imported && kind == SYMBOL_CONSTANT && !string_equals(imported, name))
        compile_fail(compiler, declaration->line, "Cannot declare const %s because the name is already in use",
                     name->bytes);
    if (imported && !string_equals_ignoring_case(imported, name))
        compile_fail(compiler, declaration->line, "Cannot redeclare %s %s%s (previously declared as local import)",
                     kind == SYMBOL_CLASS ? "class" : "function", name->bytes, kind == SYMBOL_CLASS ? "" : "()");

    String *key = fold_case(compiler, kind, compile_text(compiler, declaration->text));
    table_set(compiler->vm, &imports_of(compiler)->declared[kind], key, name);
    return name;
}

static ClassRelation relation_of_text(const Ast *name)
{
    return ast_text_is(name, "self")     ? RELATION_SELF
           : ast_text_is(name, "parent") ? RELATION_PARENT
           : ast_text_is(name, "static") ? RELATION_STATIC
                                         : RELATION_NAMED;
}

ClassRelation names_relation(const Ast *name)
{
    return name->flags & AST_FLAG_FULLY_QUALIFIED ? RELATION_NAMED : relation_of_text(name);
}

bool names_scope_is_known(const Compiler *compiler)
{
    uint32_t flags = compiler->function ? compiler->function->flags : 0;

    if (flags & FUNCTION_ANONYMOUS)
        return false;
    if (compiler->class)
        return !(compiler->class->flags & CLASS_TRAIT);
    return compiler->function && !(flags & (FUNCTION_SCRIPT | FUNCTION_INITIALIZER));
}

void names_check_relation(Compiler *compiler, ClassRelation relation, uint32_t line)
{
    if (relation == RELATION_NAMED || !names_scope_is_known(compiler))
        return;
    if (!compiler->class)
        compile_fail(compiler, line, "Cannot use \"%s\" when no class scope is active", relation_word(relation));
    if (relation == RELATION_PARENT && !compiler->class->parent_name.text)
        compile_fail(compiler, line, "Cannot use \"parent\" when current class scope has no parent");
}

/* The first segment of a qualified name of any kind may be an imported namespace. */
static String *resolve_qualified(Compiler *compiler, AstText name)
{
    const char *rest = memchr(name.bytes, '\\', name.length);
    const String *imported = find_import(compiler, SYMBOL_CLASS, name.bytes, (size_t)(rest - name.bytes));

    return imported ? compile_format(compiler, "%s%s", imported->bytes, rest) : in_namespace(compiler, name);
}

String *names_resolve(Compiler *compiler, SymbolKind kind, const Ast *name, bool *has_fallback)
{
    *has_fallback = false;
    if (name->flags & AST_FLAG_FULLY_QUALIFIED)
        return compile_text(compiler, name->text);
    if (name->flags & AST_FLAG_RELATIVE)
        return in_namespace(compiler, name->text);
    if (memchr(name->text.bytes, '\\', name->text.length))
        return resolve_qualified(compiler, name->text);

    String *imported = find_import(compiler, kind, name->text.bytes, name->text.length);
    if (imported)
        return imported;
    *has_fallback = kind != SYMBOL_CLASS && !is_in_global_namespace(compiler);
    return in_namespace(compiler, name->text);
}

String *names_resolve_class(Compiler *compiler, const Ast *name)
{
    bool has_fallback;

    if (relation_of_text(name) != RELATION_NAMED) {
        if (name->flags & (AST_FLAG_FULLY_QUALIFIED | AST_FLAG_RELATIVE))
            compile_fail(compiler, name->line, "'%s\\%s' is an invalid class name",
                         name->flags & AST_FLAG_RELATIVE ? "namespace" : "", name->text.bytes);
        return compile_text(compiler, name->text);
    }
    return names_resolve(compiler, SYMBOL_CLASS, name, &has_fallback);
}

Name names_resolve_ancestor(Compiler *compiler, const Ast *name, const char *role)
{
    if (names_relation(name) != RELATION_NAMED)
        compile_fail(compiler, name->line, "Cannot use \"%s\" as %s, as it is reserved", name->text.bytes, role);
    return name_new(compiler->vm, SYMBOL_CLASS, names_resolve_class(compiler, name), false);
}
