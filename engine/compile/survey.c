/* survey.c: a walk over the syntax tree that notes what is declared, needed and tested for. */
#include "compile/survey.h"
#include "compile/declarations.h"
#include "syntax/fi/callees.h"
#include "syntax/php/parser.h"
#include "value/relation.h"
#include <apr_strings.h>

typedef struct Surveyor {
    Compiler compiler; /* for its namespace and imports */
    apr_array_header_t *mentions;
    size_t code_size;
} Surveyor;

static void note(Surveyor *surveyor, PhtmlMention mention)
{
    apr_pool_t *pool = surveyor->mentions->pool;

    mention.name = apr_pstrdup(pool, mention.name + (*mention.name == '\\'));
    mention.fallback = apr_pstrdup(pool, mention.fallback);
    APR_ARRAY_PUSH(surveyor->mentions, PhtmlMention *) = apr_pmemdup(pool, &mention, sizeof mention);
}

static bool is_builtin(const Surveyor *surveyor, SymbolKind kind, const char *name)
{
    return name && symbol_find_builtin(surveyor->compiler.vm, kind, name, strlen(name));
}

/* Returns NULL for an expression, and for `self` and its kin. */
static const char *class_named(Surveyor *surveyor, const Ast *node)
{
    bool is_named = node && node->kind == AST_NAME && names_relation(node) == RELATION_NAMED;
    return is_named ? names_resolve_class(&surveyor->compiler, node)->bytes : NULL;
}

static void need_class(Surveyor *surveyor, const Ast *node)
{
    const char *name = class_named(surveyor, node);

    if (name && !is_builtin(surveyor, SYMBOL_CLASS, name))
        note(surveyor, (PhtmlMention){PHTML_CLASS, PHTML_NEEDS, name, NULL, node->line});
}

static void need_classes(Surveyor *surveyor, const Ast *list)
{
    for (uint32_t i = 0; list && i < list->count; i++)
        need_class(surveyor, list->child[i]);
}

static void declare(Surveyor *surveyor, PhtmlNameKind kind, const Ast *node)
{
    const char *space = surveyor->compiler.namespace_name->bytes;
    const String *name = compile_format(&surveyor->compiler, "%s\\%s", space, node->text.bytes);

    note(surveyor, (PhtmlMention){kind, PHTML_DECLARES, name->bytes, NULL, node->line});
}

/* Notes the name that one of a few built-ins is given as a literal. */
static void visit_arguments(Surveyor *surveyor, const char *function, const Ast *arguments)
{
    static const struct {
        const char *function;
        uint32_t argument;
        PhtmlNameKind kind;
        PhtmlRole role;
    } meanings[] = {
        {"function_exists", 0, PHTML_FUNCTION, PHTML_TESTS},   {"is_callable", 0, PHTML_FUNCTION, PHTML_TESTS},
        {"class_exists", 0, PHTML_CLASS, PHTML_TESTS},         {"interface_exists", 0, PHTML_CLASS, PHTML_TESTS},
        {"extension_loaded", 0, PHTML_EXTENSION, PHTML_TESTS}, {"class_alias", 1, PHTML_CLASS, PHTML_DECLARES},
    };

    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (strcasecmp(function, meanings[i].function) != 0 || arguments->count <= meanings[i].argument)
            continue;
        const Ast *argument = arguments->child[meanings[i].argument];
        const char *name = argument->kind == AST_STRING       ? argument->text.bytes
                           : argument->kind == AST_CLASS_NAME ? class_named(surveyor, argument->child[0])
                                                              : NULL;
        if (name)
            note(surveyor, (PhtmlMention){meanings[i].kind, meanings[i].role, name, NULL, argument->line});
    }
}

static void visit_call(Surveyor *surveyor, const Ast *call)
{
    const Ast *callee = call->child[0];
    bool has_fallback;

    if (callee->kind != AST_NAME)
        return;
    const char *name = names_resolve(&surveyor->compiler, SYMBOL_FUNCTION, callee, &has_fallback)->bytes;
    const char *fallback = has_fallback ? callee->text.bytes : NULL;
    if (is_builtin(surveyor, SYMBOL_FUNCTION, name) || is_builtin(surveyor, SYMBOL_FUNCTION, fallback))
        visit_arguments(surveyor, fallback ? fallback : name, call->child[1]);
    else
        note(surveyor, (PhtmlMention){PHTML_FUNCTION, PHTML_NEEDS, name, fallback, callee->line});
}

static bool is_mere_text(const Ast *node)
{
    if (node->kind == AST_CALL && node->child[0]->kind == AST_BUILTIN)
        return node->child[0]->builtin == &fi_operation_page_text.function ||
               node->child[0]->builtin == &fi_operation_begin.function;
    return node->kind == AST_ECHO && node->child[0]->kind == AST_STRING;
}

static void visit(Surveyor *surveyor, const Ast *node)
{
    if (!node || is_mere_text(node))
        return;
    compile_check_stack(&surveyor->compiler, node);
    surveyor->code_size += node->kind != AST_BLOCK && node->kind != AST_LIST;
    switch (node->kind) {
    case AST_NAMESPACE:
        names_enter_namespace(&surveyor->compiler, compile_text(&surveyor->compiler, node->text));
        break;
    case AST_USE:
        names_import(&surveyor->compiler, node);
        break;
    case AST_FUNCTION:
        declare(surveyor, PHTML_FUNCTION, node);
        break;
    case AST_CLASS:
        if (!(node->flags & AST_FLAG_ANONYMOUS))
            declare(surveyor, PHTML_CLASS, node);
        need_class(surveyor, node->child[AST_CLASS_PARENT]);
        need_classes(surveyor, node->child[AST_CLASS_INTERFACES]);
        break;
    case AST_TRAIT_USE:
        need_classes(surveyor, node->child[0]);
        break;
    case AST_NEW:
    case AST_STATIC_CALL:
    case AST_STATIC_PROPERTY:
    case AST_CLASS_CONSTANT:
        need_class(surveyor, node->child[0]);
        break;
    case AST_CALL:
        visit_call(surveyor, node);
        break;
    default:
        break;
    }
    for (uint32_t i = 0; i < node->count; i++)
        visit(surveyor, node->child[i]);
}

void survey_source(Vm *vm, const String *source, const CompileOptions *options, apr_pool_t *pool, PhtmlSurvey *survey)
{
    Unit unit = {0};
    Surveyor surveyor = {
        .compiler = {.vm = vm,
                     .arena = {.heap = &vm->heap},
                     .options = *options,
                     .path = string_empty(),
                     .unit = &unit,
                     .namespace_name = string_empty()},
        .mentions = apr_array_make(pool, 16, sizeof(PhtmlMention *)),
    };

    visit(&surveyor, compile_parse(&surveyor.compiler, source->bytes, source->length).tree);
    names_end(&surveyor.compiler);
    arena_free(&surveyor.compiler.arena);
    survey->mentions = surveyor.mentions;
    survey->code_size = surveyor.code_size;
}
