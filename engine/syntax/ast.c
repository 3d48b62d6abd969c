/* ast.c: makes the nodes of a syntax tree. */
#include "syntax/ast.h"
#include <string.h>

Ast *ast_new(Arena *arena, AstKind kind, uint32_t line, uint32_t count, Ast *const *children)
{
    Ast *node = arena_allocate(arena, sizeof(Ast) + count * sizeof(Ast *));

    node->kind = kind;
    node->line = node->end_line = line;
    node->count = count;
    if (count) {
        node->child = (Ast **)(node + 1);
        memcpy(node->child, children, count * sizeof(Ast *));
    }
    return node;
}

Ast *ast_new_text(Arena *arena, AstKind kind, uint32_t line, const char *bytes, size_t length)
{
    Ast *node = ast_new(arena, kind, line, 0, NULL);

    node->text = (AstText){arena_copy(arena, bytes, length), length};
    return node;
}

Ast *ast_new_int(Arena *arena, uint32_t line, int64_t integer)
{
    Ast *node = ast_new(arena, AST_INT, line, 0, NULL);

    node->integer = integer;
    return node;
}

Ast *ast_append(Arena *arena, Ast *list, Ast *item)
{
    list->child = arena_grow(arena, list->child, list->count, sizeof(Ast *));
    list->child[list->count++] = item;
    return list;
}

bool ast_text_is(const Ast *node, const char *word)
{
    if (node->text.length != strlen(word))
        return false;
    for (size_t at = 0; at < node->text.length; at++) {
        char byte = node->text.bytes[at];
        if ((byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) != word[at])
            return false;
    }
    return true;
}

const char *ast_modifier_word(uint32_t modifier)
{
    switch (modifier) {
    case MODIFIER_PUBLIC:
        return "public";
    case MODIFIER_PROTECTED:
        return "protected";
    case MODIFIER_PRIVATE:
        return "private";
    case MODIFIER_STATIC:
        return "static";
    case MODIFIER_FINAL:
        return "final";
    case MODIFIER_ABSTRACT:
        return "abstract";
    case MODIFIER_READONLY:
        return "readonly";
    case MODIFIER_PUBLIC_SET:
        return "public(set)";
    case MODIFIER_PROTECTED_SET:
        return "protected(set)";
    default:
        return "private(set)";
    }
}
