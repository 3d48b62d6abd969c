/* statement.c: statements, blocks and definitions. */
#include "syntax/fi/parser.h"
#include "syntax/fi/parser_state.h"

#define MOST_ECHO_ARGUMENTS 5

typedef enum Construct {
    IN_PAGE,
    IN_FUNCTION,
    IN_IF,
    IN_WHILE,
    IN_SWITCH
} Construct;

static Ast *parse_block(FiParser *parser, Construct construct);

static bool accept_keyword(FiParser *parser, const char *keyword)
{
    return fi_token_is(&parser->token, keyword) && fi_accept(parser, FI_TOKEN_WORD);
}

static Ast *ended(FiParser *parser, Ast *statement)
{
    fi_expect(parser, ';');
    return statement;
}

static void expect_opening(FiParser *parser)
{
    if (!fi_accept(parser, '{'))
        fi_expect(parser, ';');
}

/* Returns false if the file or the function ended with the block still open. */
static bool accept_closing(FiParser *parser, const char *keyword)
{
    if (!accept_keyword(parser, keyword))
        return fi_accept(parser, '}');
    fi_expect(parser, ';');
    return true;
}

static Ast *branch_node(FiParser *parser, Ast *condition, Ast *body)
{
    return AST_NODE(parser->arena, AST_BRANCH, body->line, condition, body);
}

static Ast *if_node(FiParser *parser, Ast *condition, Ast *body)
{
    return AST_NODE(parser->arena, AST_IF, condition->line, branch_node(parser, condition, body));
}

/* Definitions. Control passes one even in a block that it skips, so whatever follows a block defines them again. */

/* Returns NULL if there are none from `first` on. */
static Ast *definitions_since(FiParser *parser, uint32_t first)
{
    uint32_t end = parser->definitions->count;

    return first == end ? NULL : FI_OPERATE(parser, define, fi_int_node(parser, first), fi_int_node(parser, end));
}

static Ast *after_definitions(FiParser *parser, uint32_t first, Ast *condition)
{
    Ast *defining = definitions_since(parser, first);

    if (!defining || !condition)
        return defining ? defining : condition;
    Ast *both = AST_NODE(parser->arena, AST_BINARY, condition->line, defining, condition);
    both->operation = OPERATOR_AND;
    return both;
}

static Ast *parse_variable_names(FiParser *parser)
{
    Ast *names = fi_node(parser, AST_LIST);

    while (fi_accept(parser, ',') || parser->token.kind == FI_TOKEN_VARIABLE ||
           parser->token.kind == FI_TOKEN_VARIABLE_VARIABLE)
        ast_append(parser->arena, names, fi_parse_variable_name(parser));
    return names;
}

static Ast *parse_function(FiParser *parser)
{
    if (fi_token_is_keyword(&parser->token) || !fi_accept(parser, FI_TOKEN_WORD)) {
        fi_fail(parser, NULL);
        return NULL;
    }
    const char *name = fi_lowercase_word(parser);
    const FiBackEnd *back_end = fi_back_end_find(name);
    if (fi_function_find(name) || (back_end && back_end->is_reserved))
        fi_fail(parser, arena_format(parser->arena, "%s is the name of a built-in function", name));

    Ast *names = parse_variable_names(parser), *parameters = fi_node(parser, AST_ARRAY);
    for (uint32_t i = 0; i < names->count; i++) {
        if (names->child[i]->kind != AST_STRING)
            fi_fail(parser, NULL);
        fi_array_add(parser, parameters, names->child[i]);
    }
    fi_expect(parser, '(');
    parser->function_depth++;
    Ast *body = parse_block(parser, IN_FUNCTION);
    parser->function_depth--;
    fi_expect(parser, ')');
    fi_expect(parser, ';');
    if (parser->error)
        return NULL;

    Ast *closure = AST_NODE(parser->arena, AST_CLOSURE, body->line, fi_node(parser, AST_LIST), NULL, NULL, body, NULL);
    closure->text = (AstText){"", 0};
    closure->end_line = parser->previous.line;
    Ast *definition = fi_array_add(parser, fi_node(parser, AST_ARRAY), fi_text_node(parser, name, strlen(name)));
    fi_array_add(parser, parser->definitions,
                 fi_array_add(parser, fi_array_add(parser, definition, parameters), closure));
    return NULL;
}

/* Blocks. One whose opening was parsed runs up to a parse error inside it. */

static Ast *parse_if(FiParser *parser)
{
    Ast *branches = fi_node(parser, AST_IF);
    uint32_t first = parser->definitions->count;

    for (bool is_else = false;; is_else = fi_token_is(&parser->previous, "else")) {
        Ast *condition = is_else ? NULL : FI_OPERATE(parser, test, fi_parse_condition(parser));
        expect_opening(parser);
        if (parser->error)
            break;
        condition = after_definitions(parser, first, condition);
        ast_append(parser->arena, branches, branch_node(parser, condition, parse_block(parser, IN_IF)));
        if (!accept_keyword(parser, "elseif") && !accept_keyword(parser, "else"))
            break;
    }
    accept_closing(parser, "endif");
    return branches;
}

static Ast *parse_while(FiParser *parser)
{
    Ast *condition = FI_OPERATE(parser, test_loop, fi_parse_condition(parser));

    expect_opening(parser);
    if (parser->error)
        return NULL;
    Ast *body = parse_block(parser, IN_WHILE);
    if (!accept_closing(parser, "endwhile"))
        return if_node(parser, condition, body);
    return AST_NODE(parser->arena, AST_WHILE, condition->line, condition, body);
}

/* A switch does not jump: it runs from top to bottom, and each label says whether what follows it runs. */
static Ast *parse_switch(FiParser *parser)
{
    Ast *steps = fi_node(parser, AST_BLOCK);
    uint32_t first = parser->definitions->count;

    fi_expect(parser, '(');
    Ast *step = FI_OPERATE(parser, switch_begin, fi_parse_expression(parser).value);
    fi_expect(parser, ')');
    expect_opening(parser);
    if (parser->error)
        return NULL;
    for (bool is_label = false; !parser->error; fi_expect(parser, ';')) {
        step = after_definitions(parser, first, step);
        Ast *body = parse_block(parser, IN_SWITCH);
        ast_append(parser->arena, steps, is_label ? if_node(parser, step, body) : step);
        if (!is_label)
            ast_append(parser->arena, steps, body);
        is_label = !fi_token_is(&parser->token, "break");
        if (accept_keyword(parser, "case"))
            step = FI_OPERATE(parser, switch_case, fi_parse_expression(parser).value);
        else if (accept_keyword(parser, "default"))
            step = FI_OPERATE(parser, switch_default);
        else if (accept_keyword(parser, "break"))
            step = FI_OPERATE(parser, switch_break);
        else
            break;
    }
    accept_closing(parser, "endswitch");
    return ast_append(parser->arena, steps, FI_OPERATE(parser, switch_end));
}

/* Simple statements */

static Ast *parse_echo(FiParser *parser)
{
    Ast *arguments[MOST_ECHO_ARGUMENTS + 1];
    size_t count = 0;
    bool has_format = false;

    if (fi_accept(parser, FI_TOKEN_STRING)) {
        Ast *literal = fi_string_literal(parser);
        has_format = parser->token.kind != '-' && fi_starts_expression(&parser->token);
        if (has_format)
            arguments[count++] = literal;
        else
            parser->first_operand = (FiTerm){.value = literal};
    }
    do
        arguments[count++] = fi_parse_expression(parser).value;
    while (count - has_format < MOST_ECHO_ARGUMENTS && fi_accept(parser, ','));
    return fi_call_node(parser, has_format ? &fi_operation_echo_format : &fi_operation_echo, false, count, arguments);
}

static Ast *parse_assigned_value(FiParser *parser, FiTerm target)
{
    Ast *value = fi_whole_value(parser, fi_parse_expression(parser));

    return fi_checked_change(parser, target,
                             target.shape == FI_SHAPE_NEXT
                                 ? FI_OPERATE(parser, append, target.name, value)
                                 : FI_OPERATE(parser, assign, target.name, value, target.key));
}

static Ast *parse_update(FiParser *parser, FiTerm target)
{
    Ast *operation = fi_int_node(parser, fi_operator_of(parser->previous.bytes[0]));

    if (target.shape == FI_SHAPE_NEXT)
        return parse_assigned_value(parser, target);
    Ast *value = fi_parse_expression(parser).value;
    return fi_checked_change(parser, target, FI_OPERATE(parser, update, target.name, operation, value, target.key));
}

static Ast *parse_assignment_or_expression(FiParser *parser)
{
    if (parser->token.kind == FI_TOKEN_VARIABLE || parser->token.kind == FI_TOKEN_VARIABLE_VARIABLE) {
        FiTerm target = fi_parse_variable(parser);
        if (fi_accept(parser, '='))
            return ended(parser, parse_assigned_value(parser, target));
        if (fi_accept(parser, FI_TOKEN_COMPOUND))
            return ended(parser, parse_update(parser, target));
        parser->first_operand = target;
    }
    return fi_parse_expression(parser).value;
}

static Ast *parse_global(FiParser *parser)
{
    Ast *names = parse_variable_names(parser), *block = fi_node(parser, AST_BLOCK);

    for (uint32_t i = 0; i < names->count; i++)
        ast_append(parser->arena, block, FI_OPERATE(parser, share_global, names->child[i]));
    return block;
}

static Ast *parse_static(FiParser *parser)
{
    FiTerm target = fi_parse_variable(parser);
    Ast *is_due = FI_OPERATE(parser, share_static, target.name);

    fi_expect(parser, '=');
    return if_node(parser, is_due, parse_assigned_value(parser, target));
}

static Ast *parse_return(FiParser *parser)
{
    Ast *value = fi_whole_value(parser, fi_parse_expression(parser));

    return AST_NODE(parser->arena, AST_RETURN, value->line, value);
}

/* A keyword that belongs to another kind of block is an error at run time, after which the page goes on. */
static Ast *parse_misplaced(FiParser *parser)
{
    fi_advance(parser);
    const char *word = fi_lowercase_word(parser);

    if (strcmp(word, "elseif") == 0)
        fi_parse_condition(parser);
    else if (strcmp(word, "case") == 0)
        fi_parse_expression(parser);
    Ast *complaint = fi_complaint_node(parser, arena_format(parser->arena, "Misplaced %s", word));
    if (strncmp(word, "else", strlen("else")) == 0)
        expect_opening(parser);
    else if (*word != '}')
        fi_expect(parser, ';');
    return complaint;
}

/* Returns NULL for one that needs no code, or that has an error. */
static Ast *parse_statement(FiParser *parser)
{
    Ast *statement;

    if (fi_accept(parser, FI_TOKEN_TEXT))
        return FI_OPERATE(parser, page_text, fi_text_node(parser, parser->previous.bytes, parser->previous.length));
    if (fi_accept(parser, ';') || fi_accept(parser, FI_TOKEN_IDLE_BRACE))
        return NULL;
    if (accept_keyword(parser, "if"))
        return parse_if(parser);
    if (accept_keyword(parser, "while"))
        return parse_while(parser);
    if (accept_keyword(parser, "switch"))
        return parse_switch(parser);
    if (accept_keyword(parser, "function"))
        return parse_function(parser);

    if (accept_keyword(parser, "echo"))
        statement = ended(parser, parse_echo(parser));
    else if (accept_keyword(parser, "return"))
        statement = ended(parser, parse_return(parser));
    else if (accept_keyword(parser, "global"))
        statement = ended(parser, parse_global(parser));
    else if (accept_keyword(parser, "static"))
        statement = ended(parser, parse_static(parser));
    else if (accept_keyword(parser, "include"))
        statement = ended(parser, FI_OPERATE(parser, include, fi_parse_expression(parser).value));
    else if (accept_keyword(parser, "header"))
        statement = ended(parser, FI_OPERATE(parser, header, fi_parse_expression(parser).value));
    else if (accept_keyword(parser, "exit"))
        statement = ended(parser, FI_OPERATE(parser, exit));
    else if (parser->token.kind == '}' || fi_token_is_keyword(&parser->token))
        statement = parse_misplaced(parser);
    else
        statement = parse_assignment_or_expression(parser);
    return parser->error ? NULL : statement;
}

static bool ends_block(const FiParser *parser, Construct construct)
{
    static const char *const keywords[][4] = {
        [IN_IF] = {"endif", "else", "elseif"},
        [IN_WHILE] = {"endwhile"},
        [IN_SWITCH] = {"endswitch", "case", "default", "break"},
    };
    int kind = parser->token.kind;

    for (size_t i = 0; i < COUNT_OF(*keywords) && keywords[construct][i]; i++)
        if (fi_token_is(&parser->token, keywords[construct][i]))
            return true;
    return kind == FI_TOKEN_EOF || (kind == ')' && parser->function_depth) || (kind == '}' && construct >= IN_IF);
}

static Ast *parse_block(FiParser *parser, Construct construct)
{
    Ast *block = fi_node(parser, AST_BLOCK);

    fi_descend(parser);
    while (!ends_block(parser, construct)) {
        uint32_t first = parser->definitions->count;
        Ast *parts[] = {parse_statement(parser), NULL};
        parts[1] = definitions_since(parser, first);
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            if (parts[i])
                ast_append(parser->arena, block, parts[i]);
    }
    fi_ascend(parser);
    if (parser->error) {
        ast_append(parser->arena, block, fi_complaint_node(parser, parser->error));
        ast_append(parser->arena, block, AST_NODE(parser->arena, AST_RETURN, parser->previous.line, NULL));
    }
    return block;
}

ParseResult fi_parse(Arena *arena, const char *source, size_t length, FiParseOptions options)
{
    FiParser parser = {
        .arena = arena,
        .scanner = {.source = source,
                    .length = length,
                    .line = 1,
                    .is_in_code = options.starts_in_code,
                    .skips_shebang = options.skips_shebang,
                    .skips_hash_lines = options.skips_hash_lines},
        .token = {.line = 1},
    };

    fi_advance(&parser);
    parser.definitions = fi_node(&parser, AST_ARRAY);
    Ast *beginning = FI_OPERATE(&parser, begin, fi_text_node(&parser, source, length), parser.definitions);
    Ast *page = parse_block(&parser, IN_PAGE);
    if (parser.error && options.only_checks)
        return (ParseResult){.error = {.message = parser.error, .line = parser.previous.line}, .halt_offset = -1};
    return (ParseResult){.tree = AST_NODE(arena, AST_BLOCK, 1, beginning, page), .halt_offset = -1};
}
