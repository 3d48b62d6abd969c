/* build.h: what the grammar's actions make their nodes with. A `word` is the STRING that a token came as. */
#pragma once
#include "syntax/php/parser_state.h"

/* Returns a node on the line of its first child that is not NULL, or else on the current line. */
Ast *build_node(Parser *parser, AstKind kind, uint32_t count, Ast *const *children);

/* Returns a node that can be appended to. */
Ast *build_list(Parser *parser, AstKind kind, Ast *first);

/* Gives `node` the text and the line of `word`. */
Ast *build_named(Ast *node, const Ast *word);

/* Turns a word into a node of another kind without children. */
Ast *build_as(Ast *word, AstKind kind);

Ast *build_flagged(Ast *node, uint32_t flags);
Ast *build_at_line(Ast *node, uint32_t line);
Ast *build_documented(Ast *node, const AstText *doc_comment);
Ast *build_operation(Ast *node, AstOperator operation);
Ast *build_cast(Parser *parser, AstCast cast, Ast *operand);
Ast *build_include(Parser *parser, AstInclude include, Ast *operand);
Ast *build_magic(Parser *parser, AstMagic magic);

/* Returns a keyword as the NAME that it stands for. */
Ast *build_name(Parser *parser, const char *text, uint32_t flags);

/* Returns a keyword as a word, or NULL after an error. */
Ast *build_keyword_word(Parser *parser, SourceSpan keyword);

/* `name` is a STRING or an expression. */
Ast *build_variable(Parser *parser, Ast *name);

Ast *build_class_constant(Parser *parser, Ast *class, Ast *word);

/* A trailing comma, or an array without elements, leaves a NULL at the end. */
Ast *build_drop_trailing_gap(Ast *array);

/* Returns the only statement in `block`, or the block as a SEQUENCE. */
Ast *build_sequence(Ast *block);

/* Adds `flags` to each USE_ITEM, and `prefix` unless it is NULL. */
Ast *build_use(Parser *parser, Ast *use, const Ast *prefix, uint32_t flags);

Ast *build_attributed(Ast *declaration, Ast *attributes);

/* Returns and forgets the last doc comment, or NULL. */
const AstText *build_take_doc_comment(Parser *parser);

/* Gives back one that was taken, so that a closure among an attribute's arguments would not get it. */
void build_restore_doc_comment(Parser *parser, const AstText *comment);

/* A function's body starts. Returns what build_function() needs back as `outer_saw_yield`. */
bool build_enter_function(Parser *parser);

/* Completes a function of any kind. `word` is NULL if it has no name. */
Ast *build_function(Parser *parser, Ast *function, const Ast *word, uint32_t line, bool outer_saw_yield);

/* Makes a CLASS. `word` is NULL if it has no name. */
Ast *build_class(Parser *parser, const Ast *word, uint32_t line, Ast *parent, Ast *interfaces, Ast *members);

/* Ends the source at the scanner's position. */
Ast *build_halt(Parser *parser);
