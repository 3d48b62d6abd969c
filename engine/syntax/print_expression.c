/* print_expression.c: expressions and types as source text. Like PHP, it leaves out some parentheses that the source
 * needed: the text is for people to read. */
#include "base/number.h"
#include "base/stack.h"
#include "syntax/printer.h"

/* From the loosest to the tightest. An operand is put in parentheses if it binds more loosely than its place asks. */
typedef enum Binding {
    BINDS_ANYHOW,
    BINDS_XOR,
    BINDS_PRINT,
    BINDS_YIELD,
    BINDS_YIELD_FROM,
    BINDS_ASSIGNMENT,
    BINDS_CONDITIONAL,
    BINDS_COALESCE,
    BINDS_OR,
    BINDS_AND,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_EQUALITY,
    BINDS_ORDER,
    BINDS_PIPE,
    BINDS_CONCAT,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_UNARY,
    BINDS_POWER,
    BINDS_ACCESS
} Binding;

static const struct {
    const char *symbol;
    Binding binding;
} operators[] = {
    [OPERATOR_ADD] = {"+", BINDS_SUM},
    [OPERATOR_SUBTRACT] = {"-", BINDS_SUM},
    [OPERATOR_MULTIPLY] = {"*", BINDS_PRODUCT},
    [OPERATOR_DIVIDE] = {"/", BINDS_PRODUCT},
    [OPERATOR_MODULO] = {"%", BINDS_PRODUCT},
    [OPERATOR_POWER] = {"**", BINDS_POWER},
    [OPERATOR_CONCAT] = {".", BINDS_CONCAT},
    [OPERATOR_SHIFT_LEFT] = {"<<", BINDS_SHIFT},
    [OPERATOR_SHIFT_RIGHT] = {">>", BINDS_SHIFT},
    [OPERATOR_BIT_AND] = {"&", BINDS_BIT_AND},
    [OPERATOR_BIT_OR] = {"|", BINDS_BIT_OR},
    [OPERATOR_BIT_XOR] = {"^", BINDS_BIT_XOR},
    [OPERATOR_EQUAL] = {"==", BINDS_EQUALITY},
    [OPERATOR_NOT_EQUAL] = {"!=", BINDS_EQUALITY},
    [OPERATOR_IDENTICAL] = {"===", BINDS_EQUALITY},
    [OPERATOR_NOT_IDENTICAL] = {"!==", BINDS_EQUALITY},
    [OPERATOR_LESS] = {"<", BINDS_ORDER},
    [OPERATOR_LESS_OR_EQUAL] = {"<=", BINDS_ORDER},
    [OPERATOR_GREATER] = {">", BINDS_ORDER},
    [OPERATOR_GREATER_OR_EQUAL] = {">=", BINDS_ORDER},
    [OPERATOR_SPACESHIP] = {"<=>", BINDS_ORDER},
    [OPERATOR_AND] = {"&&", BINDS_AND},
    [OPERATOR_OR] = {"||", BINDS_OR},
    [OPERATOR_XOR] = {"xor", BINDS_XOR},
    [OPERATOR_COALESCE] = {"??", BINDS_COALESCE},
    [OPERATOR_PIPE] = {"|>", BINDS_PIPE},
    [OPERATOR_NOT] = {"!", BINDS_UNARY},
    [OPERATOR_BIT_NOT] = {"~", BINDS_UNARY},
    [OPERATOR_PLUS] = {"+", BINDS_UNARY},
    [OPERATOR_NEGATE] = {"-", BINDS_UNARY},
};

static const char *const cast_words[] = {"(int)",   "(float)",  "(string)", "(bool)",
                                         "(array)", "(object)", "(unset)",  "(void)"};
static const char *const include_words[] = {"include", "include_once", "require", "require_once", "eval"};
static const char *const magic_words[] = {"__LINE__",   "__FILE__",     "__DIR__",      "__CLASS__",    "__TRAIT__",
                                          "__METHOD__", "__FUNCTION__", "__PROPERTY__", "__NAMESPACE__"};

static void print_operand(Printer *printer, const Ast *node, Binding place);

bool printer_may_descend(Printer *printer)
{
    printer->is_too_deep |= stack_is_exhausted(printer->stack_limit);
    return !printer->is_too_deep;
}

static void append_escaped(Buffer *buffer, AstText text, char quote)
{
    static const char controls[] = "\n\r\t\f\v\033", letters[] = "nrtfve";

    for (size_t at = 0; at < text.length; at++) {
        char byte = text.bytes[at];
        const char *control = memchr(controls, byte, strlen(controls));
        if (control)
            buffer_append_format(buffer, "\\%c", letters[control - controls]);
        else if ((unsigned char)byte < ' ')
            buffer_append_format(buffer, "\\%03o", (unsigned)byte);
        else if (byte == quote || byte == '\\' || (byte == '$' && quote != '\''))
            buffer_append_format(buffer, "\\%c", byte);
        else
            buffer_append_byte(buffer, byte);
    }
}

void ast_print_string(Buffer *buffer, const char *bytes, size_t length)
{
    char quote = '\'';

    for (size_t at = 0; at < length; at++) {
        if ((unsigned char)bytes[at] < ' ')
            quote = '"';
    }
    buffer_append_byte(buffer, quote);
    append_escaped(buffer, (AstText){bytes, length}, quote);
    buffer_append_byte(buffer, quote);
}

static bool is_word_byte(char byte)
{
    return (unsigned)((byte | 0x20) - 'a') < 26 || (unsigned)(byte - '0') < 10 || byte == '_' || byte & 0x80;
}

static void print_word_or_braces(Printer *printer, const Ast *node)
{
    bool is_word = node->text.length && (unsigned)(node->text.bytes[0] - '0') >= 10;

    for (size_t at = 0; is_word && at < node->text.length; at++)
        is_word = is_word_byte(node->text.bytes[at]);
    print_text(printer, is_word ? "" : "{");
    print_own_text(printer, node);
    print_text(printer, is_word ? "" : "}");
}

static void print_between(Printer *printer, const char *before, const Ast *node, const char *after)
{
    print_text(printer, before);
    print_node(printer, node);
    print_text(printer, after);
}

/* The name after `$`, `->` or `::`. */
static void print_member(Printer *printer, const char *prefix, const Ast *name)
{
    print_text(printer, prefix);
    if (name->kind == AST_STRING)
        print_word_or_braces(printer, name);
    else if (name->kind == AST_VARIABLE || name->kind == AST_DYNAMIC_VARIABLE)
        print_node(printer, name);
    else
        print_between(printer, "{", name, "}");
}

/* A class or a callee, where a string stands for a fully qualified name. */
static void print_reference(Printer *printer, const Ast *node)
{
    if (node->kind == AST_STRING) {
        print_text(printer, "\\");
        print_own_text(printer, node);
    } else if (node->kind == AST_CLOSURE) {
        print_between(printer, "(", node, ")");
    } else {
        print_node(printer, node);
    }
}

static bool is_named_variable(const Ast *node)
{
    return node->kind == AST_VARIABLE || (node->kind == AST_DYNAMIC_VARIABLE && node->child[0]->kind == AST_STRING);
}

static void print_parts(Printer *printer, const Ast *node, char quote)
{
    bool is_plain = node->kind == AST_STRING;
    const Ast *const *parts = is_plain ? &node : (const Ast *const *)node->child;
    uint32_t count = is_plain ? 1 : node->count;

    buffer_append_byte(printer->buffer, quote);
    for (uint32_t index = 0; index < count; index++) {
        const Ast *part = parts[index], *next = index + 1 < count ? parts[index + 1] : NULL;
        bool would_run_on =
            next && next->kind == AST_STRING && (is_word_byte(next->text.bytes[0]) || next->text.bytes[0] == '[');
        if (part->kind == AST_STRING)
            append_escaped(printer->buffer, part->text, quote);
        else if (is_named_variable(part) && !would_run_on)
            print_node(printer, part);
        else
            print_between(printer, "{", part, "}");
    }
    buffer_append_byte(printer->buffer, quote);
}

void print_joined(Printer *printer, const Ast *list, const char *separator)
{
    for (uint32_t index = 0; index < list->count; index++) {
        print_text(printer, index ? separator : "");
        print_node(printer, list->child[index]);
    }
}

void print_arguments(Printer *printer, const Ast *arguments)
{
    print_between(printer, "(", arguments, ")");
}

static void print_binary(Printer *printer, const Ast *node)
{
    Binding binding = operators[node->operation].binding;
    bool groups_right = binding == BINDS_POWER || binding == BINDS_COALESCE;
    bool groups_left = !groups_right && binding != BINDS_EQUALITY && binding != BINDS_ORDER;

    print_operand(printer, node->child[0], binding + !groups_left);
    buffer_append_format(printer->buffer, " %s ", operators[node->operation].symbol);
    print_operand(printer, node->child[1], binding + !groups_right);
}

static void print_assignment(Printer *printer, const Ast *node)
{
    print_node(printer, node->child[0]);
    buffer_append_format(printer->buffer, " %s=%s ",
                         node->kind == AST_ASSIGN_OPERATION ? operators[node->operation].symbol : "",
                         node->kind == AST_ASSIGN_REFERENCE ? "&" : "");
    print_operand(printer, node->child[1], BINDS_ASSIGNMENT);
}

static void print_prefixed(Printer *printer, const char *prefix, const Ast *operand, Binding place)
{
    print_text(printer, prefix);
    print_operand(printer, operand, place);
}

/* An array's element or a `yield`. */
static void print_pair(Printer *printer, const Ast *node, Binding place)
{
    if (node->child[1]) {
        print_operand(printer, node->child[1], place);
        print_text(printer, " => ");
    }
    print_prefixed(printer, node->flags & AST_FLAG_BY_REFERENCE ? "&" : "", node->child[0], place);
}

static void print_match(Printer *printer, const Ast *node)
{
    const Ast *arms = node->child[1];
    uint32_t indentation = printer->indentation;

    print_between(printer, "match (", node->child[0], ") {\n");
    for (uint32_t index = 0; index < arms->count; index++) {
        const Ast *arm = arms->child[index];
        printer->indentation = indentation + 1;
        print_indentation(printer);
        print_between(printer, arm->child[0] ? "" : "default", arm->child[0], " => ");
        printer->indentation = 0; /* as PHP has it */
        print_between(printer, "", arm->child[1], ",\n");
    }
    printer->indentation = indentation;
    print_indentation(printer);
    print_text(printer, "}");
}

static void print_access(Printer *printer, const Ast *node)
{
    switch (node->kind) {
    case AST_PROPERTY:
    case AST_METHOD_CALL:
        print_node(printer, node->child[0]);
        print_member(printer, "->", node->child[1]);
        break;
    case AST_NULLSAFE_PROPERTY:
    case AST_NULLSAFE_METHOD_CALL:
        print_node(printer, node->child[0]);
        print_member(printer, "?->", node->child[1]);
        break;
    default:
        print_reference(printer, node->child[0]);
        print_member(printer, node->kind == AST_STATIC_PROPERTY ? "::$" : "::", node->child[1]);
    }
    if (node->count > 2)
        print_arguments(printer, node->child[2]);
}

static void print_new(Printer *printer, const Ast *node)
{
    print_text(printer, "new ");
    if (node->child[0]->kind == AST_CLASS) {
        print_class(printer, node->child[0], node->child[1]);
        return;
    }
    print_reference(printer, node->child[0]);
    print_arguments(printer, node->child[1]);
}

/* Returns false if the node is no operator. */
static bool print_operator(Printer *printer, const Ast *node)
{
    Ast *const *child = node->child;

    switch (node->kind) {
    case AST_BINARY:
        print_binary(printer, node);
        return true;
    case AST_ASSIGN:
    case AST_ASSIGN_REFERENCE:
    case AST_ASSIGN_OPERATION:
        print_assignment(printer, node);
        return true;
    case AST_UNARY:
        print_prefixed(printer, operators[node->operation].symbol, child[0], BINDS_POWER);
        return true;
    case AST_CAST:
        print_prefixed(printer, cast_words[node->cast], child[0], node->cast == CAST_VOID ? BINDS_ANYHOW : BINDS_POWER);
        return true;
    case AST_SILENCE:
        print_prefixed(printer, "@", child[0], BINDS_POWER);
        return true;
    case AST_PRE_INCREMENT:
    case AST_PRE_DECREMENT:
        print_optional(printer, node->kind == AST_PRE_INCREMENT ? "++" : "--", child[0]);
        return true;
    case AST_POST_INCREMENT:
    case AST_POST_DECREMENT:
        print_between(printer, "", child[0], node->kind == AST_POST_INCREMENT ? "++" : "--");
        return true;
    case AST_CONDITIONAL:
        print_operand(printer, child[0], BINDS_CONDITIONAL);
        print_prefixed(printer, child[1] ? " ? " : " ?", child[1], BINDS_COALESCE);
        print_prefixed(printer, child[1] ? " : " : ": ", child[2], BINDS_COALESCE);
        return true;
    case AST_INSTANCEOF:
        print_between(printer, "", child[0], " instanceof ");
        print_reference(printer, child[1]);
        return true;
    case AST_ISSET:
    case AST_EMPTY:
        print_between(printer, node->kind == AST_ISSET ? "isset(" : "empty(", child[0], ")");
        return true;
    case AST_CLONE:
        print_between(printer, "\\clone(", child[0], ")");
        return true;
    case AST_INCLUDE:
        print_text(printer, include_words[node->include]);
        print_arguments(printer, child[0]);
        return true;
    case AST_PRINT:
        print_prefixed(printer, "print ", child[0], BINDS_YIELD);
        return true;
    case AST_THROW:
        print_optional(printer, "throw ", child[0]);
        return true;
    case AST_YIELD:
        print_text(printer, "yield ");
        print_pair(printer, node, BINDS_YIELD);
        return true;
    case AST_YIELD_FROM:
        print_prefixed(printer, "yield from ", child[0], BINDS_ASSIGNMENT);
        return true;
    default:
        return false;
    }
}

/* Returns false if the node has children. */
static bool print_leaf(Printer *printer, const Ast *node)
{
    switch (node->kind) {
    case AST_INT:
        buffer_append_int(printer->buffer, node->integer);
        return true;
    case AST_FLOAT:
        number_append_float_literal(printer->buffer, node->real, -1);
        return true;
    case AST_STRING:
        ast_print_string(printer->buffer, node->text.bytes, node->text.length);
        return true;
    case AST_NAME:
        print_text(printer, node->flags & AST_FLAG_RELATIVE ? "namespace" : "");
        print_text(printer, node->flags & (AST_FLAG_FULLY_QUALIFIED | AST_FLAG_RELATIVE) ? "\\" : "");
        print_own_text(printer, node);
        return true;
    case AST_MAGIC_CONSTANT:
        print_text(printer, magic_words[node->magic]);
        return true;
    case AST_VARIABLE:
    case AST_CLOSURE_USE:
        print_text(printer, node->flags & AST_FLAG_BY_REFERENCE ? "&$" : "$");
        print_word_or_braces(printer, node);
        return true;
    case AST_CALLABLE_PLACEHOLDER:
        print_text(printer, "...");
        return true;
    default:
        return false;
    }
}

static void print_compound(Printer *printer, const Ast *node)
{
    Ast *const *child = node->child;

    switch (node->kind) {
    case AST_LIST:
        print_joined(printer, node, ", ");
        break;
    case AST_INTERPOLATION:
        print_parts(printer, node, '"');
        break;
    case AST_SHELL:
        print_parts(printer, child[0], '`');
        break;
    case AST_ARRAY:
        print_text(printer, "[");
        print_joined(printer, node, ", ");
        print_text(printer, "]");
        break;
    case AST_ELEMENT:
        print_pair(printer, node, BINDS_YIELD_FROM);
        break;
    case AST_UNPACK:
        print_optional(printer, "...", child[0]);
        break;
    case AST_CONSTANT:
        print_node(printer, child[0]);
        break;
    case AST_CLASS_NAME:
        print_reference(printer, child[0]);
        print_text(printer, "::class");
        break;
    case AST_DYNAMIC_VARIABLE:
        print_member(printer, "$", child[0]);
        break;
    case AST_INDEX:
        print_operand(printer, child[0], BINDS_ACCESS);
        print_between(printer, "[", child[1], "]");
        break;
    case AST_CLASS_CONSTANT:
    case AST_PROPERTY:
    case AST_NULLSAFE_PROPERTY:
    case AST_STATIC_PROPERTY:
    case AST_METHOD_CALL:
    case AST_NULLSAFE_METHOD_CALL:
    case AST_STATIC_CALL:
        print_access(printer, node);
        break;
    case AST_CALL:
    case AST_ATTRIBUTE:
        print_reference(printer, child[0]);
        if (child[1])
            print_arguments(printer, child[1]);
        break;
    case AST_NEW:
        print_new(printer, node);
        break;
    case AST_NAMED_ARGUMENT:
    case AST_CONSTANT_ITEM:
        print_own_text(printer, node);
        print_optional(printer, node->kind == AST_CONSTANT_ITEM ? " = " : ": ", child[0]);
        break;
    case AST_MATCH:
        print_match(printer, node);
        break;
    case AST_CLOSURE:
    case AST_ARROW_FUNCTION:
        print_function(printer, node);
        break;
    case AST_PARAMETER:
        print_parameter(printer, node);
        break;
    case AST_NULLABLE_TYPE:
        print_optional(printer, "?", child[0]);
        break;
    case AST_UNION_TYPE:
    case AST_INTERSECTION_TYPE:
        print_joined(printer, node, node->kind == AST_UNION_TYPE ? "|" : "&");
        break;
    default:
        break;
    }
}

static Binding binding_of(const Ast *node)
{
    switch (node->kind) {
    case AST_BINARY:
        return operators[node->operation].binding;
    case AST_ASSIGN:
    case AST_ASSIGN_REFERENCE:
    case AST_ASSIGN_OPERATION:
        return BINDS_ASSIGNMENT;
    case AST_UNARY:
    case AST_CAST:
    case AST_SILENCE:
    case AST_PRE_INCREMENT:
    case AST_PRE_DECREMENT:
    case AST_POST_INCREMENT:
    case AST_POST_DECREMENT:
        return BINDS_UNARY;
    case AST_CONDITIONAL:
        return BINDS_CONDITIONAL;
    case AST_PRINT:
        return BINDS_PRINT;
    case AST_YIELD:
        return BINDS_YIELD;
    case AST_YIELD_FROM:
        return BINDS_YIELD_FROM;
    default:
        return BINDS_ACCESS;
    }
}

static void print_operand(Printer *printer, const Ast *node, Binding place)
{
    if (!node || !printer_may_descend(printer))
        return;

    bool needs_parentheses =
        binding_of(node) < place || (node->kind == AST_ARROW_FUNCTION && node->flags & AST_FLAG_PARENTHESIZED);
    print_text(printer, needs_parentheses ? "(" : "");
    if (!print_leaf(printer, node) && !print_operator(printer, node))
        print_compound(printer, node);
    print_text(printer, needs_parentheses ? ")" : "");
}

void print_node(Printer *printer, const Ast *node)
{
    print_operand(printer, node, BINDS_ANYHOW);
}

void print_optional(Printer *printer, const char *prefix, const Ast *node)
{
    if (node)
        print_prefixed(printer, prefix, node, BINDS_ANYHOW);
}
