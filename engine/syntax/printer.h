/* printer.h: what the three files behind ast_print() share. */
#pragma once
#include "syntax/ast_print.h"

typedef struct Printer {
    Buffer *buffer;
    uintptr_t stack_limit;
    uint32_t indentation;
    bool is_too_deep;
} Printer;

static inline void print_text(Printer *printer, const char *text)
{
    buffer_append_text(printer->buffer, text);
}

static inline void print_own_text(Printer *printer, const Ast *node)
{
    buffer_append(printer->buffer, node->text.bytes, node->text.length);
}

static inline void print_indentation(Printer *printer)
{
    buffer_append_repeated(printer->buffer, ' ', (size_t)printer->indentation * 4);
}

/* Each recursion asks here first, and returns if the answer is false. */
bool printer_may_descend(Printer *printer);

/* Prints an expression, a type, or an item of a list. `node` may be NULL. */
void print_node(Printer *printer, const Ast *node);

/* Prints `prefix` and the node, or nothing if the node is NULL. */
void print_optional(Printer *printer, const char *prefix, const Ast *node);

void print_joined(Printer *printer, const Ast *list, const char *separator);
void print_arguments(Printer *printer, const Ast *arguments);

/* Prints the lines of a statement, or of each statement in a BLOCK or a LIST. */
void print_statement(Printer *printer, const Ast *node);

/* Prints ` {`, the statement's lines one level deeper, and `}`. */
void print_body(Printer *printer, const Ast *node);

/* Returns false if the node is no declaration. Prints the semicolon too, where one is due. */
bool print_declaration(Printer *printer, const Ast *node);

/* `arguments` are those of an anonymous class, else NULL. */
void print_class(Printer *printer, const Ast *class, const Ast *arguments);

void print_function(Printer *printer, const Ast *function);
void print_parameter(Printer *printer, const Ast *parameter);
