/* modifier_rules.c: which modifiers go where, and together. */
#include "syntax/php/modifier_rules.h"

#define ANY_VISIBILITY (MODIFIER_VISIBILITY | MODIFIER_SET_VISIBILITY)
#define FINAL_AND_ABSTRACT (MODIFIER_FINAL | MODIFIER_ABSTRACT)

static const struct {
    const char *article, *name;
    uint32_t allowed;
} targets[] = {
    [TARGET_CLASS] = {"a", "class", FINAL_AND_ABSTRACT | MODIFIER_READONLY},
    [TARGET_ANONYMOUS_CLASS] = {"an", "anonymous class", MODIFIER_READONLY},
    [TARGET_METHOD] = {"a", "method", MODIFIER_VISIBILITY | MODIFIER_STATIC | FINAL_AND_ABSTRACT},
    [TARGET_PROPERTY] = {"a", "property", MODIFIER_ALL},
    [TARGET_CONSTANT] = {"a", "class constant", MODIFIER_VISIBILITY | MODIFIER_FINAL},
    [TARGET_PARAMETER] = {"a", "parameter", ANY_VISIBILITY | MODIFIER_READONLY | MODIFIER_FINAL},
    [TARGET_HOOK] = {"a", "property hook", MODIFIER_FINAL},
};

bool modifiers_add(Parser *parser, uint32_t *modifiers, uint32_t modifier, ModifierTarget target)
{
    Arena *arena = parser->arena;
    const char *word = ast_modifier_word(modifier), *name = targets[target].name;
    uint32_t rivals = modifier & MODIFIER_VISIBILITY ? MODIFIER_VISIBILITY : MODIFIER_SET_VISIBILITY;

    if (!(modifier & targets[target].allowed))
        return parser_fail_compile(
            parser, arena_format(arena, "Cannot use the %s modifier on %s %s", word, targets[target].article, name));
    if (modifier & ANY_VISIBILITY && *modifiers & rivals)
        return parser_fail_compile(parser, "Multiple access type modifiers are not allowed");
    if (*modifiers & modifier)
        return parser_fail_compile(parser, arena_format(arena, "Multiple %s modifiers are not allowed", word));
    *modifiers |= modifier;
    if ((*modifiers & FINAL_AND_ABSTRACT) == FINAL_AND_ABSTRACT)
        return parser_fail_compile(parser,
                                   arena_format(arena, "Cannot use the final modifier on an abstract %s", name));
    return true;
}

bool modifiers_combine(Parser *parser, uint32_t *modifiers, const Ast *list, ModifierTarget target)
{
    *modifiers = 0;
    for (uint32_t index = 0; list && index < list->count; index++) {
        if (!modifiers_add(parser, modifiers, (uint32_t)list->child[index]->integer, target))
            return false;
    }
    return true;
}
