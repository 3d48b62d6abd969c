/* text.c: interpolation, chains of `.` and simple formats, which become one JOIN and so one allocation. */
#include "compile/body.h"
#include "value/convert.h"

#define MAX_PIECES 64 /* then they are joined into the first of the next run, which keeps frames small */

/* Constant texts with a temporary between each two. */
typedef struct Rope {
    Compiler *compiler;
    Buffer text;  /* since the last temporary */
    Buffer texts; /* those before it, as JOIN reads them */
    uint32_t piece_count;
    Operand first;
    uint32_t outer_live;
    uint32_t mode; /* of the JOIN */
} Rope;

static Rope rope_new(Compiler *compiler)
{
    return (Rope){compiler, buffer_new(compiler->vm), buffer_new(compiler->vm), 0, ABSENT, 0, 0};
}

static void rope_end_text(Rope *rope)
{
    JoinLength length = (JoinLength)rope->text.length;

    if (length != rope->text.length)
        compile_fail(rope->compiler, rope->compiler->body->line, "A literal text in an expression cannot pass 4 GB");
    if (!rope->texts.length)
        buffer_append_byte(&rope->texts, 0);
    rope->texts.bytes[0] = (char)rope->piece_count;
    buffer_append(&rope->texts, (const char *)&length, sizeof length);
    buffer_append(&rope->texts, buffer_text(&rope->text), length);
    rope->text.length = 0;
}

static Operand rope_finish(Rope *rope)
{
    Compiler *compiler = rope->compiler;

    if (!rope->piece_count)
        return operand_constant(fold_freeze(compiler, value_string(buffer_finish(&rope->text))));
    rope_end_text(rope);
    buffer_free(&rope->text);
    Value texts = fold_freeze(compiler, value_string(buffer_finish(&rope->texts)));
    compiler->body->live = rope->outer_live;
    return emit_result(compiler, OP_JOIN, rope->mode, rope->first, operand_constant(texts));
}

static void rope_add_temporary(Rope *rope, Operand piece)
{
    const Body *body = rope->compiler->body;

    if (rope->piece_count++ == 0) {
        rope->first = piece;
        rope->outer_live = body->lives[body->live].outer;
    }
    rope_end_text(rope);
}

/* Each part is converted before the next is evaluated, as in PHP. JOIN does that itself for the last. */
static void rope_add(Rope *rope, Operand part, bool is_last)
{
    Compiler *compiler = rope->compiler;

    if (part.kind == OPERAND_CONSTANT && (value_is_string(&part.constant) || part.constant.type <= TYPE_INT) &&
        buffer_append_value(compiler->vm, &rope->text, &part.constant))
        return;
    rope_add_temporary(rope, is_last && part.kind == OPERAND_TEMPORARY
                                 ? emit_settle(compiler, part)
                                 : emit_result(compiler, OP_PIECE, 0, part, ABSENT));
    if (rope->piece_count == MAX_PIECES && !is_last) {
        Operand joined = rope_finish(rope);
        *rope = rope_new(compiler);
        rope_add(rope, joined, true);
    }
}

static void warn_of_dollar_brace(Compiler *compiler, const Ast *part)
{
    if (!(part->flags & AST_FLAG_DOLLAR_BRACE))
        return;
    if (part->kind == AST_DYNAMIC_VARIABLE)
        compile_warn(compiler, E_DEPRECATED, part->line,
                     "Using ${expr} (variable variables) in strings is deprecated, use {${expr}} instead");
    else if (part->kind == AST_VARIABLE || part->kind == AST_INDEX)
        compile_warn(compiler, E_DEPRECATED, part->line, "Using ${var} in strings is deprecated, use {$var} instead");
}

/* Whether nothing but literal text follows the part at `index`. */
static bool is_last_expression(const Ast *const *parts, size_t count, size_t index)
{
    return index + 1 == count || (index + 2 == count && parts[index + 1]->kind == AST_STRING);
}

/* `"name_$key"` is a concatenation, which needs no temporary and no list of texts. */
static Operand compile_pair(Compiler *compiler, const Ast *left, const Ast *right)
{
    warn_of_dollar_brace(compiler, left);
    warn_of_dollar_brace(compiler, right);
    Operand first = compile_expression(compiler, left);
    return emit_arithmetic(compiler, OPERATOR_CONCAT, first, compile_expression(compiler, right));
}

Operand compile_interpolation(Compiler *compiler, const Ast *node)
{
    if (compiler->options.optimizes && node->count == 2 &&
        (node->child[0]->kind == AST_STRING || node->child[1]->kind == AST_STRING))
        return compile_pair(compiler, node->child[0], node->child[1]);

    Rope rope = rope_new(compiler);
    for (uint32_t i = 0; i < node->count; i++) {
        warn_of_dollar_brace(compiler, node->child[i]);
        rope_add(&rope, compile_expression(compiler, node->child[i]),
                 is_last_expression((const Ast *const *)node->child, node->count, i));
    }
    return rope_finish(&rope);
}

static bool is_concatenation(const Ast *node)
{
    return node->kind == AST_BINARY && node->operation == OPERATOR_CONCAT;
}

Operand compile_concatenation(Compiler *compiler, const Ast *node)
{
    size_t count = 1;
    for (const Ast *left = node; is_concatenation(left); left = left->child[0])
        count++;
    const Ast **parts = arena_allocate(&compiler->arena, count * sizeof(Ast *));
    for (size_t i = count - 1; i > 0; i--, node = node->child[0])
        parts[i] = node->child[1];
    parts[0] = node;

    Operand first = compile_expression(compiler, parts[0]);
    size_t next = 1;
    /* PHP reads and converts the first operand only after it has evaluated the second. */
    if (count == 2 || (first.kind != OPERAND_CONSTANT && parts[1]->kind != AST_STRING && !ast_is_local(parts[1])))
        first = emit_arithmetic(compiler, OPERATOR_CONCAT, first, compile_expression(compiler, parts[next++]));
    if (next == count)
        return first;

    Rope rope = rope_new(compiler);
    rope_add(&rope, first, next == 2);
    for (; next < count; next++)
        rope_add(&rope, compile_expression(compiler, parts[next]), is_last_expression(parts, count, next));
    return rope_finish(&rope);
}

/* Whether it has a bare `%s` or `%d` for each of `count` arguments, and nothing else but text and `%%`. */
static bool is_simple_format(AstText format, uint32_t count)
{
    uint32_t found = 0;

    for (size_t at = 0; at < format.length; at++) {
        if (format.bytes[at] != '%' || format.bytes[++at] == '%')
            continue;
        if (format.bytes[at] != 's' && (format.bytes[at] != 'd' || found >= JOIN_MOST_INTEGERS))
            return false;
        found++;
    }
    return found == count && count <= MAX_PIECES;
}

/* All arguments are evaluated before any is converted, as for a call. */
bool compile_sprintf(Compiler *compiler, const Ast *call, Operand *result)
{
    const Ast *arguments = call->child[1];

    if (arguments->child[0]->kind != AST_STRING || !is_simple_format(arguments->child[0]->text, arguments->count - 1))
        return false;
    AstText format = arguments->child[0]->text;
    Rope rope = rope_new(compiler);
    rope.mode = MODE_UNCONVERTED;
    for (size_t at = 0; at < format.length; at++) {
        if (format.bytes[at] != '%' || format.bytes[++at] == '%') {
            buffer_append_byte(&rope.text, format.bytes[at]);
            continue;
        }
        if (format.bytes[at] == 'd')
            rope.mode |= MODE_FIRST_IS_INTEGER << rope.piece_count;
        rope_add_temporary(&rope,
                           emit_settle(compiler, compile_expression(compiler, arguments->child[rope.piece_count + 1])));
    }
    compiler->body->line = call->line;
    *result = rope_finish(&rope);
    return true;
}
