/* build.c: what the grammar's actions make their nodes with. */
#include "syntax/php/build.h"
#include <string.h>

static const AstText no_text = {"", 0};

Ast *build_node(Parser *parser, AstKind kind, uint32_t count, Ast *const *children)
{
    Ast *node = ast_new(parser->arena, kind, parser->line, count, children);

    for (uint32_t index = 0; index < count; index++) {
        if (children[index])
            return build_at_line(node, children[index]->line);
    }
    return node;
}

Ast *build_list(Parser *parser, AstKind kind, Ast *first)
{
    return ast_append(parser->arena, ast_new(parser->arena, kind, first ? first->line : parser->line, 0, NULL), first);
}

Ast *build_named(Ast *node, const Ast *word)
{
    node->text = word->text;
    return build_at_line(node, word->line);
}

Ast *build_as(Ast *word, AstKind kind)
{
    word->kind = kind;
    return word;
}

Ast *build_flagged(Ast *node, uint32_t flags)
{
    node->flags |= flags;
    return node;
}

Ast *build_at_line(Ast *node, uint32_t line)
{
    node->line = line;
    return node;
}

Ast *build_documented(Ast *node, const AstText *doc_comment)
{
    node->doc_comment = doc_comment;
    return node;
}

Ast *build_operation(Ast *node, AstOperator operation)
{
    node->operation = operation;
    return node;
}

Ast *build_cast(Parser *parser, AstCast cast, Ast *operand)
{
    Ast *node = build_node(parser, AST_CAST, 1, &operand);

    node->cast = cast;
    return node;
}

Ast *build_include(Parser *parser, AstInclude include, Ast *operand)
{
    Ast *node = build_node(parser, AST_INCLUDE, 1, &operand);

    node->include = include;
    return node;
}

Ast *build_magic(Parser *parser, AstMagic magic)
{
    Ast *node = build_node(parser, AST_MAGIC_CONSTANT, 0, NULL);

    node->magic = magic;
    return node;
}

Ast *build_name(Parser *parser, const char *text, uint32_t flags)
{
    return build_flagged(ast_new_text(parser->arena, AST_NAME, parser->line, text, strlen(text)), flags);
}

Ast *build_keyword_word(Parser *parser, SourceSpan keyword)
{
    ParseResult *result = &parser->result;

    /* The grammar sees this tag as `echo`. */
    if (keyword.bytes[0] == '<') {
        parser_fail(parser, parser->line, "Cannot use \"<?=\" as an identifier");
        return NULL;
    }
    if (parser->options.lists_keyword_names)
        *ARENA_PUSH(parser->arena, result->keyword_names, result->keyword_name_count) =
            (size_t)(keyword.bytes - parser->scanner.source);
    return ast_new_text(parser->arena, AST_STRING, keyword.line, keyword.bytes, keyword.length);
}

Ast *build_variable(Parser *parser, Ast *name)
{
    if (name->kind != AST_STRING)
        return build_node(parser, AST_DYNAMIC_VARIABLE, 1, &name);
    name->flags = 0;
    return build_as(name, AST_VARIABLE);
}

Ast *build_class_constant(Parser *parser, Ast *class, Ast *word)
{
    if (ast_text_is(word, "class"))
        return build_node(parser, AST_CLASS_NAME, 1, &class);
    return build_node(parser, AST_CLASS_CONSTANT, 2, (Ast *[]){class, word});
}

Ast *build_drop_trailing_gap(Ast *array)
{
    if (!array->child[array->count - 1])
        array->count--;
    return array;
}

Ast *build_sequence(Ast *block)
{
    return block->count == 1 ? block->child[0] : build_flagged(block, AST_FLAG_SEQUENCE);
}

Ast *build_use(Parser *parser, Ast *use, const Ast *prefix, uint32_t flags)
{
    for (uint32_t index = 0; index < use->count; index++) {
        Ast *item = build_flagged(use->child[index], flags);
        if (prefix) {
            item->text.bytes = arena_format(parser->arena, "%s\\%s", prefix->text.bytes, item->text.bytes);
            item->text.length += prefix->text.length + 1;
        }
    }
    return prefix ? build_at_line(use, prefix->line) : use;
}

Ast *build_attributed(Ast *declaration, Ast *attributes)
{
    switch (declaration->kind) {
    case AST_CONSTANTS:
    case AST_PROPERTIES:
    case AST_CLASS_CONSTANTS:
    case AST_ENUM_CASE:
        declaration->child[1] = attributes;
        break;
    default:
        declaration->child[declaration->count - 1] = attributes;
    }
    return declaration;
}

void build_restore_doc_comment(Parser *parser, const AstText *comment)
{
    parser->doc_comment = comment ? (SourceSpan){comment->bytes, (uint32_t)comment->length, 0} : (SourceSpan){0};
}

const AstText *build_take_doc_comment(Parser *parser)
{
    SourceSpan comment = parser->doc_comment;

    if (!comment.bytes)
        return NULL;
    AstText *text = arena_allocate(parser->arena, sizeof *text);
    *text = (AstText){arena_copy(parser->arena, comment.bytes, comment.length), comment.length};
    parser->doc_comment.bytes = NULL;
    return text;
}

bool build_enter_function(Parser *parser)
{
    bool outer_saw_yield = parser->saw_yield;

    parser->saw_yield = false;
    return outer_saw_yield;
}

Ast *build_function(Parser *parser, Ast *function, const Ast *word, uint32_t line, bool outer_saw_yield)
{
    function->text = word ? word->text : no_text;
    function->flags |= parser->saw_yield ? AST_FLAG_GENERATOR : 0;
    parser->saw_yield = outer_saw_yield;
    return build_at_line(function, line);
}

Ast *build_class(Parser *parser, const Ast *word, uint32_t line, Ast *parent, Ast *interfaces, Ast *members)
{
    Ast *class = build_node(parser, AST_CLASS, 5, (Ast *[]){parent, interfaces, NULL, members, NULL});

    class->text = word ? word->text : no_text;
    return build_at_line(class, line);
}

Ast *build_halt(Parser *parser)
{
    Scanner *scanner = &parser->scanner;

    parser->result.halt_offset = scanner->cursor - scanner->source;
    scanner->cursor = scanner->end;
    return build_as(ast_new_int(parser->arena, parser->line, parser->result.halt_offset), AST_HALT_COMPILER);
}
