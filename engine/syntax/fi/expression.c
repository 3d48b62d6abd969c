/* expression.c: expressions, calls and conditions. */
#include "syntax/fi/parser_state.h"

#define MOST_BUILTIN_ARGUMENTS 12

static FiTerm computed(Ast *value)
{
    return (FiTerm){.value = value};
}

static FiTerm failed(FiParser *parser, const char *detail)
{
    fi_fail(parser, detail);
    return computed(fi_int_node(parser, 0));
}

static bool is_one_of(int kind, const char *characters)
{
    return kind < FI_TOKEN_EOF && strchr(characters, kind);
}

bool fi_token_is_keyword(const FiToken *token)
{
    static const char *const keywords[] = {
        "if",        "elseif",   "else",   "endif",  "while",  "endwhile", "switch",  "case",   "default", "break",
        "endswitch", "function", "return", "global", "static", "echo",     "include", "header", "exit"};

    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (fi_token_is(token, keywords[i]))
            return true;
    return false;
}

bool fi_starts_expression(const FiToken *token)
{
    if (token->kind >= FI_TOKEN_WORD && token->kind <= FI_TOKEN_NUMBER)
        return !fi_token_is_keyword(token);
    return is_one_of(token->kind, "(-!~@");
}

AstOperator fi_operator_of(int kind)
{
    static const AstOperator operators[] = {
        ['+'] = OPERATOR_ADD,
        ['-'] = OPERATOR_SUBTRACT,
        ['*'] = OPERATOR_MULTIPLY,
        ['/'] = OPERATOR_DIVIDE,
        ['%'] = OPERATOR_MODULO,
        ['&'] = OPERATOR_BIT_AND,
        ['|'] = OPERATOR_BIT_OR,
        ['^'] = OPERATOR_BIT_XOR,
        ['<'] = OPERATOR_LESS,
        ['>'] = OPERATOR_GREATER,
        [FI_TOKEN_EQUAL] = OPERATOR_EQUAL,
        [FI_TOKEN_NOT_EQUAL] = OPERATOR_NOT_EQUAL,
        [FI_TOKEN_LESS_OR_EQUAL] = OPERATOR_LESS_OR_EQUAL,
        [FI_TOKEN_GREATER_OR_EQUAL] = OPERATOR_GREATER_OR_EQUAL,
        [FI_TOKEN_AND] = OPERATOR_AND,
        [FI_TOKEN_OR] = OPERATOR_OR,
    };

    return operators[kind];
}

/* Variables */

Ast *fi_parse_variable_name(FiParser *parser)
{
    bool is_indirect = fi_accept(parser, FI_TOKEN_VARIABLE_VARIABLE);

    if (!is_indirect && !fi_accept(parser, FI_TOKEN_VARIABLE))
        return failed(parser, NULL).value;
    Ast *name = fi_text_node(parser, parser->previous.bytes, parser->previous.length);
    return is_indirect ? FI_OPERATE(parser, read, name) : name;
}

FiTerm fi_parse_variable(FiParser *parser)
{
    Ast *name = fi_parse_variable_name(parser);

    if (!fi_accept(parser, '['))
        return (FiTerm){FI_OPERATE(parser, read, name), FI_SHAPE_VARIABLE, name, NULL};
    if (fi_accept(parser, ']'))
        return (FiTerm){FI_OPERATE(parser, read_next, name), FI_SHAPE_NEXT, name, NULL};
    Ast *key = fi_parse_expression(parser).value;
    fi_expect(parser, ']');
    return (FiTerm){FI_OPERATE(parser, read, name, key), FI_SHAPE_ELEMENT, name, key};
}

Ast *fi_whole_value(FiParser *parser, FiTerm term)
{
    return term.shape == FI_SHAPE_VARIABLE ? FI_OPERATE(parser, read_all, term.name) : term.value;
}

Ast *fi_checked_change(FiParser *parser, FiTerm target, Ast *change)
{
    if (target.shape == FI_SHAPE_VARIABLE || target.name->kind == AST_STRING)
        return change;
    return fi_complaint_node(parser, "Sorry, variable array names not supported");
}

/* Calls */

static FiTerm parse_builtin_call(FiParser *parser, const FiCallee *callee, bool is_silent)
{
    Ast *arguments[MOST_BUILTIN_ARGUMENTS] = {0};
    const char *letter = callee->signature + (callee->signature[0] == '!');
    size_t count = 0;
    bool is_optional = false;

    for (; *letter; letter++) {
        is_optional |= *letter == '|';
        letter += *letter == '|';
        if (is_optional && parser->token.kind == ')')
            break;
        if (count)
            fi_expect(parser, ',');
        FiTerm term = *letter == 'n' ? fi_parse_variable(parser) : fi_parse_expression(parser);
        arguments[count++] = *letter == 'n' ? term.name : *letter == 'a' ? fi_whole_value(parser, term) : term.value;
        if (letter[1] == 'k') {
            arguments[count++] = term.key ? FI_OPERATE(parser, text, term.key) : fi_int_node(parser, 0);
            letter++;
        } else if (*letter == 'n' && term.shape != FI_SHAPE_VARIABLE) {
            fi_fail(parser, NULL);
        }
    }
    fi_expect(parser, ')');
    return computed(fi_call_node(parser, callee, is_silent, count, arguments));
}

static Ast *parse_free_arguments(FiParser *parser)
{
    Ast *arguments = fi_node(parser, AST_ARRAY);

    while (!parser->error && !fi_accept(parser, ')')) {
        fi_array_add(parser, arguments, fi_whole_value(parser, fi_parse_expression(parser)));
        fi_accept(parser, ',');
    }
    return arguments;
}

static FiTerm parse_call(FiParser *parser)
{
    bool is_silent = fi_accept(parser, '@');

    if (fi_token_is_keyword(&parser->token) || !fi_accept(parser, FI_TOKEN_WORD))
        return failed(parser, NULL);
    Ast *written = fi_text_node(parser, parser->previous.bytes, parser->previous.length);
    const char *name = fi_lowercase_word(parser);
    const FiCallee *builtin = fi_function_find(name);
    const FiBackEnd *back_end = builtin ? NULL : fi_back_end_find(name);

    if (is_silent && (builtin ? strpbrk(builtin->signature, "!|") != NULL : !back_end))
        return failed(parser, arena_format(parser->arena, "%s cannot take @", written->text.bytes));
    fi_expect(parser, '(');
    if (builtin)
        return parse_builtin_call(parser, builtin, is_silent);
    Ast *arguments[] = {written, parse_free_arguments(parser)};
    return computed(fi_call_node(parser, &fi_operation_call, is_silent, COUNT_OF(arguments), arguments));
}

/* Operators */

static Ast *binary_node(FiParser *parser, int kind, Ast *left, Ast *right)
{
    return FI_OPERATE(parser, binary, fi_int_node(parser, fi_operator_of(kind)), left, right);
}

static FiTerm parse_atom(FiParser *parser)
{
    FiTerm term = parser->first_operand;

    parser->first_operand.value = NULL;
    if (term.value)
        return term;
    if (parser->token.kind == FI_TOKEN_VARIABLE || parser->token.kind == FI_TOKEN_VARIABLE_VARIABLE)
        return fi_parse_variable(parser);
    if (fi_accept(parser, FI_TOKEN_NUMBER))
        return computed(fi_number_literal(parser));
    if (fi_accept(parser, FI_TOKEN_STRING))
        return computed(fi_string_literal(parser));
    if (fi_accept(parser, FI_TOKEN_CHARACTER))
        return computed(fi_int_node(parser, parser->previous.length ? (uint8_t)parser->previous.bytes[0] : 0));
    if (!fi_accept(parser, '('))
        return parse_call(parser);
    term = fi_parse_expression(parser);
    fi_expect(parser, ')');
    return term;
}

static FiTerm step(FiParser *parser, FiTerm term, int amount)
{
    if (!term.name)
        return computed(FI_OPERATE(parser, unary, fi_int_node(parser, OPERATOR_PLUS), term.value));
    Ast *by = fi_int_node(parser, amount);
    Ast *change = term.shape == FI_SHAPE_NEXT ? FI_OPERATE(parser, append, term.name, by)
                                              : FI_OPERATE(parser, step, term.name, by, term.key);
    return computed(fi_checked_change(parser, term, change));
}

static FiTerm parse_operand(FiParser *parser);

static FiTerm parse_prefixed(FiParser *parser)
{
    int kind = parser->token.kind;
    AstOperator operation = kind == '-' ? OPERATOR_NEGATE : kind == '!' ? OPERATOR_NOT : OPERATOR_BIT_NOT;

    fi_advance(parser);
    fi_descend(parser);
    Ast *operand = (kind == '~' ? fi_parse_expression(parser) : parse_operand(parser)).value;
    fi_ascend(parser);
    return computed(FI_OPERATE(parser, unary, fi_int_node(parser, operation), operand));
}

/* A bit operator takes the one operand before it, and all that follows. */
static FiTerm parse_operand(FiParser *parser)
{
    if (!parser->first_operand.value && is_one_of(parser->token.kind, "-!~"))
        return parse_prefixed(parser);
    FiTerm term = parse_atom(parser);
    while (fi_accept(parser, FI_TOKEN_INCREMENT) || fi_accept(parser, FI_TOKEN_DECREMENT))
        term = step(parser, term, parser->previous.kind == FI_TOKEN_INCREMENT ? 1 : -1);

    int kind = parser->token.kind;
    if (!is_one_of(kind, "&|^"))
        return term;
    fi_advance(parser);
    return computed(binary_node(parser, kind, term.value, fi_parse_expression(parser).value));
}

static FiTerm parse_level(FiParser *parser, size_t level)
{
    static const char *const levels[] = {"+-", "*/", "%"};

    if (level == COUNT_OF(levels))
        return parse_operand(parser);
    FiTerm left = parse_level(parser, level + 1);
    for (int kind; is_one_of(kind = parser->token.kind, levels[level]);) {
        fi_advance(parser);
        left = computed(binary_node(parser, kind, left.value, parse_level(parser, level + 1).value));
    }
    return left;
}

FiTerm fi_parse_expression(FiParser *parser)
{
    fi_descend(parser);
    FiTerm term = parse_level(parser, 0);
    fi_ascend(parser);
    return term;
}

/* Conditions */

static FiTerm parse_logic(FiParser *parser);

/* Only its contents tell whether a bracket holds a condition, or the first operand of an expression. */
static FiTerm parse_comparison(FiParser *parser)
{
    if (fi_accept(parser, '(')) {
        fi_descend(parser);
        FiTerm inner = parse_logic(parser);
        fi_ascend(parser);
        fi_expect(parser, ')');
        if (inner.shape == FI_SHAPE_CONDITION)
            return inner;
        parser->first_operand = inner;
    }
    FiTerm left = fi_parse_expression(parser);
    int kind = parser->token.kind;
    if (!is_one_of(kind, "<>") && (kind < FI_TOKEN_EQUAL || kind > FI_TOKEN_GREATER_OR_EQUAL))
        return left;
    fi_advance(parser);
    return (FiTerm){.value = binary_node(parser, kind, left.value, fi_parse_expression(parser).value),
                    .shape = FI_SHAPE_CONDITION};
}

/* The operators group to the right, so each takes the place of the last one's right operand. */
static FiTerm parse_logic(FiParser *parser)
{
    FiTerm whole = parse_comparison(parser);
    Ast **last = &whole.value;

    for (int kind; (kind = parser->token.kind) == FI_TOKEN_AND || kind == FI_TOKEN_OR;) {
        fi_advance(parser);
        *last = binary_node(parser, kind, *last, parse_comparison(parser).value);
        Ast *arguments = (*last)->child[1];
        last = &arguments->child[arguments->count - 1];
        whole.shape = FI_SHAPE_CONDITION;
    }
    return whole;
}

Ast *fi_parse_condition(FiParser *parser)
{
    fi_expect(parser, '(');
    Ast *condition = parse_logic(parser).value;
    fi_expect(parser, ')');
    return condition;
}
