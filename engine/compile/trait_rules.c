/* trait_rules.c: compiles a class's `use` statements, with their `insteadof` and `as` rules. */
#include "compile/declarations.h"

/* Vectors in the arena. */
typedef struct TraitUses {
    Name *names;
    TraitRule *rules;
    uint32_t name_count, rule_count;
} TraitUses;

static Name trait_name(Compiler *compiler, const Ast *name)
{
    return name ? names_resolve_ancestor(compiler, name, "trait name") : (Name){0};
}

static void compile_precedence(Compiler *compiler, TraitUses *uses, const Ast *node)
{
    TraitRule rule = {.trait = trait_name(compiler, node->child[0]), .method = compile_text(compiler, node->text)};
    const Ast *excluded = node->child[1];

    for (uint32_t i = 0; i < excluded->count; i++) {
        rule.excluded = trait_name(compiler, excluded->child[i]);
        *ARENA_PUSH(&compiler->arena, uses->rules, uses->rule_count) = rule;
    }
}

static void compile_alias(Compiler *compiler, TraitUses *uses, const Ast *node)
{
    const char *refused = node->flags & MODIFIER_STATIC     ? "static"
                          : node->flags & MODIFIER_ABSTRACT ? "abstract"
                          : node->flags & MODIFIER_READONLY ? "readonly"
                                                            : NULL;
    if (refused)
        compile_fail(compiler, node->line, "Cannot use \"%s\" as method modifier in trait alias", refused);

    TraitRule rule = {
        .trait = trait_name(compiler, node->child[0]),
        .method = compile_text(compiler, node->text),
        .alias = node->child[1] ? compile_text(compiler, node->child[1]->text) : NULL,
        .modifiers = node->flags & MODIFIER_ALL,
    };
    *ARENA_PUSH(&compiler->arena, uses->rules, uses->rule_count) = rule;
}

static void compile_use(Compiler *compiler, TraitUses *uses, const Ast *node)
{
    const Ast *names = node->child[0], *rules = node->child[1];

    if (compiler->class->flags & CLASS_INTERFACE)
        compile_fail(compiler, node->line, "Cannot use traits inside of interfaces. %s is used in %s",
                     names->child[0]->text.bytes, class_name(compiler->class));
    for (uint32_t i = 0; i < names->count; i++) {
        Name name = trait_name(compiler, names->child[i]);
        *ARENA_PUSH(&compiler->arena, uses->names, uses->name_count) = name;
    }
    for (uint32_t i = 0; rules && i < rules->count; i++) {
        if (rules->child[i]->kind == AST_TRAIT_PRECEDENCE)
            compile_precedence(compiler, uses, rules->child[i]);
        else
            compile_alias(compiler, uses, rules->child[i]);
    }
}

void compile_trait_uses(Compiler *compiler, const Ast *members)
{
    Class *class = compiler->class;
    TraitUses uses = {0};

    for (uint32_t i = 0; i < members->count; i++)
        if (members->child[i]->kind == AST_TRAIT_USE)
            compile_use(compiler, &uses, members->child[i]);
    class->trait_names = compile_keep(compiler, uses.names, uses.name_count * sizeof(Name));
    class->trait_count = uses.name_count;
    class->trait_rules = compile_keep(compiler, uses.rules, uses.rule_count * sizeof(TraitRule));
    class->trait_rule_count = uses.rule_count;
}
