/* ast_print.c: statements as source text, a line each. */
#include "syntax/printer.h"

void print_body(Printer *printer, const Ast *node)
{
    print_text(printer, " {\n");
    printer->indentation++;
    print_statement(printer, node);
    printer->indentation--;
    print_indentation(printer);
    print_text(printer, "}");
}

static void print_head(Printer *printer, const char *keyword, const Ast *condition)
{
    print_text(printer, keyword);
    print_text(printer, " ");
    print_arguments(printer, condition);
}

static void print_if(Printer *printer, const Ast *node)
{
    for (uint32_t index = 0; index < node->count;) {
        const Ast *condition = node->child[index]->child[0], *body = node->child[index]->child[1];
        if (!condition && body->kind == AST_IF) {
            print_text(printer, " else ");
            node = body;
            index = 0;
            continue;
        }
        if (condition)
            print_head(printer, index ? " elseif" : "if", condition);
        else
            print_text(printer, " else");
        print_body(printer, body);
        index++;
    }
}

static void print_for(Printer *printer, const Ast *node)
{
    print_optional(printer, "for (", node->child[0]);
    print_optional(printer, node->child[1]->count ? "; " : ";", node->child[1]);
    print_optional(printer, node->child[2]->count ? "; " : ";", node->child[2]);
    print_text(printer, ")");
    print_body(printer, node->child[3]);
}

static void print_foreach(Printer *printer, const Ast *node)
{
    print_optional(printer, "foreach (", node->child[0]);
    print_optional(printer, " as ", node->child[2]);
    print_text(printer, node->child[2] ? " => " : " as ");
    print_optional(printer, node->flags & AST_FLAG_BY_REFERENCE ? "&" : "", node->child[1]);
    print_text(printer, ")");
    print_body(printer, node->child[3]);
}

static void print_try(Printer *printer, const Ast *node)
{
    const Ast *catches = node->child[1];

    print_text(printer, "try");
    print_body(printer, node->child[0]);
    for (uint32_t index = 0; index < catches->count; index++) {
        const Ast *catch = catches->child[index];
        print_text(printer, " catch (");
        print_joined(printer, catch->child[0], "|");
        print_optional(printer, " ", catch->child[1]);
        print_text(printer, ")");
        print_body(printer, catch->child[2]);
    }
    if (node->child[2]) {
        print_text(printer, " finally");
        print_body(printer, node->child[2]);
    }
}

/* Returns false if the statement is one that ends with a semicolon. */
static bool print_structure(Printer *printer, const Ast *node)
{
    switch (node->kind) {
    case AST_IF:
        print_if(printer, node);
        return true;
    case AST_WHILE:
    case AST_SWITCH:
        print_head(printer, node->kind == AST_WHILE ? "while" : "switch", node->child[0]);
        print_body(printer, node->child[1]);
        return true;
    case AST_FOR:
        print_for(printer, node);
        return true;
    case AST_FOREACH:
        print_foreach(printer, node);
        return true;
    case AST_TRY:
        print_try(printer, node);
        return true;
    case AST_LABEL:
        print_own_text(printer, node);
        print_text(printer, ":");
        return true;
    case AST_DECLARE:
        print_text(printer, "declare");
        print_arguments(printer, node->child[0]);
        if (node->child[1])
            print_body(printer, node->child[1]);
        else
            print_text(printer, ";");
        return true;
    default:
        return print_declaration(printer, node);
    }
}

static void print_simple_statement(Printer *printer, const Ast *node)
{
    switch (node->kind) {
    case AST_ECHO:
    case AST_GLOBAL:
        print_optional(printer, node->kind == AST_ECHO ? "echo " : "global ", node->child[0]);
        break;
    case AST_DO_WHILE:
        print_text(printer, "do");
        print_body(printer, node->child[0]);
        print_head(printer, " while", node->child[1]);
        break;
    case AST_BREAK:
    case AST_CONTINUE:
    case AST_RETURN:
        print_text(printer, node->kind == AST_BREAK ? "break" : node->kind == AST_RETURN ? "return" : "continue");
        print_optional(printer, " ", node->child[0]);
        break;
    case AST_GOTO:
        print_text(printer, "goto ");
        print_own_text(printer, node);
        break;
    case AST_STATIC:
        print_text(printer, "static $");
        print_own_text(printer, node);
        print_optional(printer, " = ", node->child[0]);
        break;
    case AST_UNSET:
        print_text(printer, "unset");
        print_arguments(printer, node->child[0]);
        break;
    default:
        print_node(printer, node);
    }
    print_text(printer, ";");
}

void print_statement(Printer *printer, const Ast *node)
{
    if (!printer_may_descend(printer))
        return;
    if (node->kind == AST_BLOCK || node->kind == AST_LIST) {
        for (uint32_t index = 0; index < node->count; index++)
            print_statement(printer, node->child[index]);
        return;
    }
    print_indentation(printer);
    if (node->kind == AST_CASE) {
        print_text(printer, node->child[0] ? "case " : "default");
        print_node(printer, node->child[0]);
        print_text(printer, ":\n");
        printer->indentation++;
        print_statement(printer, node->child[1]);
        printer->indentation--;
        return;
    }
    if (!print_structure(printer, node))
        print_simple_statement(printer, node);
    print_text(printer, "\n");
}

bool ast_print(Buffer *buffer, const Ast *node, uintptr_t stack_limit)
{
    Printer printer = {.buffer = buffer, .stack_limit = stack_limit};

    if (node->kind == AST_BLOCK)
        print_statement(&printer, node);
    else
        print_node(&printer, node);
    return !printer.is_too_deep;
}
