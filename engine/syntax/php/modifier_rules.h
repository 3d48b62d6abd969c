/* modifier_rules.h: which modifiers go where, and together. */
#pragma once
#include "syntax/php/parser_state.h"

typedef enum ModifierTarget {
    TARGET_CLASS,
    TARGET_ANONYMOUS_CLASS,
    TARGET_METHOD,
    TARGET_PROPERTY,
    TARGET_CONSTANT,
    TARGET_PARAMETER,
    TARGET_HOOK
} ModifierTarget;

/* Adds one MODIFIER_* bit to `*modifiers`, or records PHP's CompileError. */
MUST_CHECK bool modifiers_add(Parser *parser, uint32_t *modifiers, uint32_t modifier, ModifierTarget target);

/* The same for each of a list of INTs, starting from none. `list` may be NULL. */
MUST_CHECK bool modifiers_combine(Parser *parser, uint32_t *modifiers, const Ast *list, ModifierTarget target);

static inline uint32_t modifiers_or_public(uint32_t modifiers)
{
    return modifiers & MODIFIER_VISIBILITY ? modifiers : modifiers | MODIFIER_PUBLIC;
}
