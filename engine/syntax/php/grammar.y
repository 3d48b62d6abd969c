/* grammar.y: PHP 8.5's grammar, for bison.
 *
 * Two things here show in error messages, and are arranged so that those are PHP's: the order in which tokens are
 * declared is the order in which they are "expected", and the shape of a rule decides which ones are. */
%require "3.8"
%define api.prefix {php_grammar_}
%define api.pure full
%define lr.type ielr
%define parse.error custom
%param {Parser *parser}
%expect 0

%code requires {
#include "syntax/php/parser_state.h"
}

%code {
#include "syntax/php/build.h"
#include "syntax/php/literal.h"
#include "syntax/php/modifier_rules.h"
#include "syntax/php/php5_syntax.h"

#define YYMAXDEPTH PARSER_MAX_DEPTH
#define YYMALLOC(size) arena_allocate(parser->arena, size)
#define YYFREE(block) ((void)(block))

#define NODE(kind, ...) build_node(parser, AST_##kind, COUNT_OF(((Ast *[]){__VA_ARGS__})), (Ast *[]){__VA_ARGS__})
#define EMPTY(kind) build_node(parser, AST_##kind, 0, NULL)
#define LIST(kind, first) build_list(parser, AST_##kind, first)
#define APPEND(list, item) ast_append(parser->arena, list, item)
#define FLAG(node, flag) build_flagged(node, AST_FLAG_##flag)
#define UNARY(name, operand) build_operation(NODE(UNARY, operand), OPERATOR_##name)
#define BINARY(name, left, right) build_operation(NODE(BINARY, left, right), OPERATOR_##name)
#define COMPOUND(name, target, value) build_operation(NODE(ASSIGN_OPERATION, target, value), OPERATOR_##name)
#define VARIABLE(name) build_variable(parser, name)
#define REQUIRE(success) \
    do { \
        if (!(success)) \
            YYABORT; \
    } while (0)

/* With custom messages, bison calls this only when its stack is full. */
static void php_grammar_error(Parser *parser, UNUSED const char *message)
{
    parser_fail(parser, parser->line, "Code is nested too deeply");
}
}

%union {
    Ast *node;
    SourceSpan span;
    uint32_t flags;
    const AstText *comment;
}

/* From the loosest binding to the tightest. */
%precedence T_THROW
%precedence ARROW_FUNCTION
%precedence T_INCLUDE T_INCLUDE_ONCE T_REQUIRE T_REQUIRE_ONCE
%left T_LOGICAL_OR
%left T_LOGICAL_XOR
%left T_LOGICAL_AND
%precedence T_PRINT
%precedence T_YIELD
%precedence T_DOUBLE_ARROW
%precedence T_YIELD_FROM
%precedence '=' T_PLUS_EQUAL T_MINUS_EQUAL T_MUL_EQUAL T_DIV_EQUAL T_CONCAT_EQUAL T_MOD_EQUAL T_AND_EQUAL T_OR_EQUAL
    T_XOR_EQUAL T_SL_EQUAL T_SR_EQUAL T_POW_EQUAL T_COALESCE_EQUAL T_PHP5_BIND_NEW
%left '?' ':'
%right T_COALESCE
%left T_BOOLEAN_OR
%left T_BOOLEAN_AND
%left '|'
%left '^'
%left T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG
%nonassoc T_IS_EQUAL T_IS_NOT_EQUAL T_IS_IDENTICAL T_IS_NOT_IDENTICAL T_SPACESHIP
%nonassoc '<' T_IS_SMALLER_OR_EQUAL '>' T_IS_GREATER_OR_EQUAL
%left T_PIPE
%left '.'
%left T_SL T_SR
%left '+' '-' T_PHP5_CONCAT
%left '*' '/' '%'
%precedence '!'
%precedence T_INSTANCEOF
%precedence '~' T_INT_CAST T_DOUBLE_CAST T_STRING_CAST T_ARRAY_CAST T_OBJECT_CAST T_BOOL_CAST T_UNSET_CAST '@'
%right T_POW
%precedence T_CLONE
%precedence WITHOUT_ELSE
%precedence T_ELSEIF
%precedence T_ELSE

/* The numbers are the values of PHP's T_* constants. */
%token <node> T_LNUMBER 260 "integer"  T_DNUMBER 261 "floating-point number"  T_STRING 262 "identifier"
    T_NAME_FULLY_QUALIFIED 263 "fully qualified name"  T_NAME_RELATIVE 264 "namespace-relative name"
    T_NAME_QUALIFIED 265 "namespaced name"  T_VARIABLE 266 "variable"  T_INLINE_HTML 267 "T_INLINE_HTML"
    T_ENCAPSED_AND_WHITESPACE 268 "string content"  T_CONSTANT_ENCAPSED_STRING 269 "quoted string"
    T_STRING_VARNAME 270 "variable name"  T_NUM_STRING 271 "number"
%token <span> T_INCLUDE 272 "include"  T_INCLUDE_ONCE 273 "include_once"  T_EVAL 274 "eval"  T_REQUIRE 275 "require"
    T_REQUIRE_ONCE 276 "require_once"  T_LOGICAL_OR 277 "or"  T_LOGICAL_XOR 278 "xor"  T_LOGICAL_AND 279 "and"
    T_PRINT 280 "print"  T_YIELD 281 "yield"  T_YIELD_FROM 282 "yield from"  T_INSTANCEOF 283 "instanceof"
    T_NEW 284 "new"  T_CLONE 285 "clone"  T_EXIT 286 "exit"  T_IF 287 "if"  T_ELSEIF 288 "elseif"  T_ELSE 289 "else"
    T_ENDIF 290 "endif"  T_ECHO 291 "echo"  T_DO 292 "do"  T_WHILE 293 "while"  T_ENDWHILE 294 "endwhile"
    T_FOR 295 "for"  T_ENDFOR 296 "endfor"  T_FOREACH 297 "foreach"  T_ENDFOREACH 298 "endforeach"
    T_DECLARE 299 "declare"  T_ENDDECLARE 300 "enddeclare"  T_AS 301 "as"  T_SWITCH 302 "switch"
    T_ENDSWITCH 303 "endswitch"  T_CASE 304 "case"  T_DEFAULT 305 "default"  T_MATCH 306 "match"  T_BREAK 307 "break"
    T_CONTINUE 308 "continue"  T_GOTO 309 "goto"  T_FUNCTION 310 "function"  T_FN 311 "fn"  T_CONST 312 "const"
    T_RETURN 313 "return"  T_TRY 314 "try"  T_CATCH 315 "catch"  T_FINALLY 316 "finally"  T_THROW 317 "throw"
    T_USE 318 "use"  T_INSTEADOF 319 "insteadof"  T_GLOBAL 320 "global"  T_STATIC 321 "static"
    T_ABSTRACT 322 "abstract"  T_FINAL 323 "final"  T_PRIVATE 324 "private"  T_PROTECTED 325 "protected"
    T_PUBLIC 326 "public"  T_PRIVATE_SET 327 "private(set)"  T_PROTECTED_SET 328 "protected(set)"
    T_PUBLIC_SET 329 "public(set)"  T_READONLY 330 "readonly"  T_VAR 331 "var"  T_UNSET 332 "unset"  T_ISSET 333 "isset"
    T_EMPTY 334 "empty"  T_HALT_COMPILER 335 "__halt_compiler"  T_CLASS 336 "class"  T_TRAIT 337 "trait"
    T_INTERFACE 338 "interface"  T_ENUM 339 "enum"  T_EXTENDS 340 "extends"  T_IMPLEMENTS 341 "implements"
    T_NAMESPACE 342 "namespace"  T_LIST 343 "list"  T_ARRAY 344 "array"  T_CALLABLE 345 "callable"
    T_LINE 346 "__LINE__"  T_FILE 347 "__FILE__"  T_DIR 348 "__DIR__"  T_CLASS_C 349 "__CLASS__"
    T_TRAIT_C 350 "__TRAIT__"  T_METHOD_C 351 "__METHOD__"  T_FUNC_C 352 "__FUNCTION__"  T_PROPERTY_C 353 "__PROPERTY__"
    T_NS_C 354 "__NAMESPACE__"  T_ATTRIBUTE 355 "#["  T_PLUS_EQUAL 356 "+="  T_MINUS_EQUAL 357 "-="
    T_MUL_EQUAL 358 "*="  T_DIV_EQUAL 359 "/="  T_CONCAT_EQUAL 360 ".="  T_MOD_EQUAL 361 "%="  T_AND_EQUAL 362 "&="
    T_OR_EQUAL 363 "|="  T_XOR_EQUAL 364 "^="  T_SL_EQUAL 365 "<<="  T_SR_EQUAL 366 ">>="  T_COALESCE_EQUAL 367 "??="
    T_BOOLEAN_OR 368 "||"  T_BOOLEAN_AND 369 "&&"  T_IS_EQUAL 370 "=="  T_IS_NOT_EQUAL 371 "!="
    T_IS_IDENTICAL 372 "==="  T_IS_NOT_IDENTICAL 373 "!=="  T_IS_SMALLER_OR_EQUAL 374 "<="
    T_IS_GREATER_OR_EQUAL 375 ">="  T_SPACESHIP 376 "<=>"  T_SL 377 "<<"  T_SR 378 ">>"  T_INC 379 "++"  T_DEC 380 "--"
    T_INT_CAST 381 "(int)"  T_DOUBLE_CAST 382 "(float)"  T_STRING_CAST 383 "(string)"  T_ARRAY_CAST 384 "(array)"
    T_OBJECT_CAST 385 "(object)"  T_BOOL_CAST 386 "(bool)"  T_UNSET_CAST 387 "(unset)"  T_VOID_CAST 388 "(void)"
    T_OBJECT_OPERATOR 389 "->"  T_NULLSAFE_OBJECT_OPERATOR 390 "?->"  T_DOUBLE_ARROW 391 "=>"  T_COMMENT 392 "comment"
    T_DOC_COMMENT 393 "doc comment"  T_OPEN_TAG 394 "open tag"  T_OPEN_TAG_WITH_ECHO 395 "<?="  T_CLOSE_TAG 396 "?>"
    T_WHITESPACE 397 "whitespace"  T_START_HEREDOC 398 "heredoc start"  T_END_HEREDOC 399 "heredoc end"
    T_DOLLAR_OPEN_CURLY_BRACES 400 "${"  T_CURLY_OPEN 401 "{$"  T_PAAMAYIM_NEKUDOTAYIM 402 "::"  T_NS_SEPARATOR 403 "\\"
    T_ELLIPSIS 404 "..."  T_COALESCE 405 "??"  T_POW 406 "**"  T_POW_EQUAL 407 "**="  T_PIPE 408 "|>"
    T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG 409 "&"  T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG 410 "ampersand"
    T_BAD_CHARACTER 411 "invalid character"
/* Only php5_syntax.c gives these. */
%token <span> T_PHP5_CONCAT "."  T_PHP5_BIND_NEW "=& new"
%token <span> ',' ']' '(' ')' ';' '{' '}' '[' '`' '"' '$'

%type <node> word name class_name class_names attribute open_attributes attributes top_statements top_statement
    top_declaration namespace_name grouped_name import_name import imports group_item group mixed_group_item
    mixed_group constant_item constant_items statements inner_statement block statement discarded echoes globals
    static_item statics unset_item unsets branches colon_branches while_body for_body foreach_body declare_body
    for_expressions for_steps for_conditions foreach_target switch_body cases catches caught_names caught_variable.opt
    finally.opt single_type intersection alternative union type type.opt single_result result_intersection
    result_alternative result_union result_type result_type.opt declaration function_name function closure capture
    captures captures.opt parameters parameter_list attributed_parameter parameter initial_value.opt class
    anonymous_class parent.opt parents.opt interfaces.opt modifiers members member_list member method_body
    class_constant class_constants property_item properties hooked_property hooks hooks.opt hook parameters.opt
    hook_body adaptations adaptation_list adaptation aliased_method expression.opt expression parenthesized issets
    arm_conditions arm arms arms.opt complete_new class_reference class_variable special_argument argument
    argument_list arguments arguments.opt clone_argument_list clone_arguments variable callable_variable
    static_property class_value container callee variable_name computed_name property_name method_name scalar
    compound_literal constant class_constant_value list_pattern element elements parts element_list command
    substitution simple_offset
%type <span> keyword modifier_keyword any_keyword
%type <flags> use_kind class_modifier class_modifiers anonymous_modifiers anonymous_modifiers.opt modifier
%type <flags> property_modifiers method_modifiers constant_modifiers hook_modifiers parameter_modifiers
%type <flags> returns_reference by_reference variadic enter_function
%type <comment> doc_comment

%%

script: top_statements { parser->result.tree = $1; $1->end_line = parser->line; (void)yynerrs; };

/* Names. Before an error, bison reduces by the earlier of two rules, which is why this one stands here. */

returns_reference: %empty { $$ = 0; } | ampersand { $$ = AST_FLAG_BY_REFERENCE; };

keyword
    : "include" | "include_once" | "eval" | "require" | "require_once" | "or" | "xor" | "and" | "instanceof" | "new"
    | "clone" | "exit" | "if" | "elseif" | "else" | "endif" | "echo" | "do" | "while" | "endwhile" | "for" | "endfor"
    | "foreach" | "endforeach" | "declare" | "enddeclare" | "as" | "try" | "catch" | "finally" | "throw" | "use"
    | "insteadof" | "global" | "var" | "unset" | "isset" | "empty" | "continue" | "goto" | "function" | "const"
    | "return" | "print" | "yield" | "list" | "switch" | "endswitch" | "case" | "default" | "break" | "array"
    | "callable" | "extends" | "implements" | "namespace" | "trait" | "interface" | "class" | "fn" | "match" | "enum"
    | "__CLASS__" | "__TRAIT__" | "__FUNCTION__" | "__METHOD__" | "__LINE__" | "__FILE__" | "__DIR__" | "__NAMESPACE__"
    | "__PROPERTY__"
    ;
modifier_keyword: "static" | "abstract" | "final" | "private" | "protected" | "public" | "readonly";
any_keyword: keyword | modifier_keyword;

name
    : T_STRING { $$ = build_as($1, AST_NAME); }
    | T_NAME_QUALIFIED
    | T_NAME_FULLY_QUALIFIED
    | T_NAME_RELATIVE
    ;
class_name
    : "static" { $$ = build_name(parser, "static", 0); }
    | name
    ;
class_names
    : class_name                 { $$ = LIST(LIST, $1); }
    | class_names ',' class_name { $$ = APPEND($1, $3); }
    ;

ampersand: T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG | T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG;
comma.opt: %empty | ',';
doc_comment: %empty { $$ = build_take_doc_comment(parser); };

/* Attributes */

attribute
    : class_name           { $$ = NODE(ATTRIBUTE, $1, NULL); }
    | class_name doc_comment arguments { $$ = NODE(ATTRIBUTE, $1, $3); build_restore_doc_comment(parser, $2); }
    ;
open_attributes
    : "#[" attribute                { $$ = LIST(LIST, FLAG($2, STARTS_GROUP)); }
    | attributes "#[" attribute     { $$ = APPEND($1, FLAG($3, STARTS_GROUP)); }
    | open_attributes ',' attribute { $$ = APPEND($1, $3); }
    ;
attributes: open_attributes comma.opt ']';

/* The top level */

top_statements
    : %empty                       { $$ = EMPTY(BLOCK); }
    | top_statements top_statement { $$ = APPEND($1, $2); }
    ;
top_statement
    : statement
    | top_declaration
    | attributes top_declaration    { $$ = build_attributed($2, $1); }
    | "__halt_compiler" '(' ')' ';' { $$ = build_halt(parser); }
    | "namespace" namespace_name ';' forget_doc_comment { $$ = build_named(NODE(NAMESPACE, NULL), $2); }
    | "namespace" namespace_name forget_doc_comment '{' top_statements '}'
        { $$ = build_named(NODE(NAMESPACE, $5), $2); }
    | "namespace" forget_doc_comment '{' top_statements '}' { $$ = NODE(NAMESPACE, $4); $$->text.bytes = ""; }
    | "use" imports ';'             { $$ = $2; }
    | "use" use_kind imports ';'    { $$ = build_use(parser, $3, NULL, $2); }
    | "use" import_name "\\" '{' mixed_group comma.opt '}' ';'    { $$ = build_use(parser, $5, $2, 0); }
    | "use" use_kind import_name "\\" '{' group comma.opt '}' ';' { $$ = build_use(parser, $6, $3, $2); }
    ;
top_declaration
    : declaration
    | "const" constant_items ';' { $$ = NODE(CONSTANTS, $2, NULL); }
    ;
forget_doc_comment: %empty { parser->doc_comment.bytes = NULL; };
namespace_name: word | T_NAME_QUALIFIED;

use_kind
    : "function" { $$ = AST_FLAG_FUNCTION; }
    | "const"    { $$ = AST_FLAG_CONSTANT; }
    ;
grouped_name: T_STRING | T_NAME_QUALIFIED;
import_name: grouped_name | T_NAME_FULLY_QUALIFIED;
import
    : import_name               { $$ = build_named(NODE(USE_ITEM, NULL), $1); }
    | import_name "as" T_STRING { $$ = build_named(NODE(USE_ITEM, $3), $1); }
    ;
imports
    : import             { $$ = LIST(USE, $1); }
    | imports ',' import { $$ = APPEND($1, $3); }
    ;
group_item
    : grouped_name               { $$ = build_named(NODE(USE_ITEM, NULL), $1); }
    | grouped_name "as" T_STRING { $$ = build_named(NODE(USE_ITEM, $3), $1); }
    ;
group
    : group_item           { $$ = LIST(USE, $1); }
    | group ',' group_item { $$ = APPEND($1, $3); }
    ;
mixed_group_item
    : group_item
    | use_kind group_item { $$ = build_flagged($2, $1); }
    ;
mixed_group
    : mixed_group_item                 { $$ = LIST(USE, $1); }
    | mixed_group ',' mixed_group_item { $$ = APPEND($1, $3); }
    ;

constant_item
    : T_STRING '=' expression doc_comment
        { $$ = build_documented(build_named(NODE(CONSTANT_ITEM, $3), $1), $4); }
    ;
constant_items
    : constant_item                    { $$ = LIST(LIST, $1); }
    | constant_items ',' constant_item { $$ = APPEND($1, $3); }
    ;

/* Statements */

statements
    : %empty                     { $$ = EMPTY(BLOCK); }
    | statements inner_statement { $$ = APPEND($1, $2); }
    ;
inner_statement
    : statement
    | declaration
    | attributes declaration { $$ = build_attributed($2, $1); }
    | "__halt_compiler" '(' ')' ';'
        {
            $$ = NULL;
            REQUIRE(parser_fail_compile(parser, "__HALT_COMPILER() can only be used from the outermost scope"));
        }
    ;
block: '{' statements '}' { $$ = $2; $$->end_line = $3.line; };

statement
    : block
    | ';'                                       { $$ = EMPTY(BLOCK); }
    | expression ';'
    | discarded ';'
    | T_INLINE_HTML                             { $$ = NODE(ECHO, $1); }
    | "echo" echoes ';'                         { $$ = build_sequence($2); }
    | branches %prec WITHOUT_ELSE
    | branches "else" statement                 { $$ = APPEND($1, NODE(BRANCH, NULL, $3)); }
    | colon_branches "endif" ';'
    | colon_branches "else" ':' statements "endif" ';' { $$ = APPEND($1, NODE(BRANCH, NULL, $4)); }
    | "while" '(' expression ')' while_body     { $$ = NODE(WHILE, $3, $5); }
    | "do" statement "while" '(' expression ')' ';' { $$ = NODE(DO_WHILE, $2, $5); }
    | "for" '(' for_steps ';' for_conditions ';' for_steps ')' for_body { $$ = NODE(FOR, $3, $5, $7, $9); }
    | "foreach" '(' expression "as" foreach_target ')' foreach_body
        { $$ = build_flagged(NODE(FOREACH, $3, $5->child[0], NULL, $7), $5->flags); }
    | "foreach" '(' expression "as" foreach_target "=>" foreach_target ')' foreach_body
        {
            $$ = NODE(FOREACH, $3, $7->child[0], $5->child[0], $9);
            $$->flags = $7->flags | ($5->flags ? AST_FLAG_KEY_BY_REFERENCE : 0);
        }
    | "switch" '(' expression ')' switch_body   { $$ = NODE(SWITCH, $3, $5); }
    | "break" expression.opt ';'                { $$ = NODE(BREAK, $2); }
    | "continue" expression.opt ';'             { $$ = NODE(CONTINUE, $2); }
    | "return" expression.opt ';'               { $$ = NODE(RETURN, $2); }
    | "goto" T_STRING ';'                       { $$ = build_as($2, AST_GOTO); }
    | T_STRING ':'                              { $$ = build_as($1, AST_LABEL); }
    | "try" block catches finally.opt           { $$ = NODE(TRY, $2, $3, $4); }
    | "global" globals ';'                      { $$ = build_sequence($2); }
    | "static" statics ';'                      { $$ = build_sequence($2); }
    | "unset" '(' unsets comma.opt ')' ';'      { $$ = build_sequence($3); }
    | "declare" '(' constant_items ')' declare_body { $$ = NODE(DECLARE, $3, $5); }
    ;
discarded: "(void)" expression { $$ = build_cast(parser, CAST_VOID, $2); };

echoes
    : expression            { $$ = LIST(BLOCK, NODE(ECHO, $1)); }
    | echoes ',' expression { $$ = APPEND($1, NODE(ECHO, $3)); }
    ;
globals
    : variable_name             { $$ = LIST(BLOCK, NODE(GLOBAL, VARIABLE($1))); }
    | globals ',' variable_name { $$ = APPEND($1, NODE(GLOBAL, VARIABLE($3))); }
    ;
static_item
    : T_VARIABLE                { $$ = build_named(NODE(STATIC, NULL), $1); }
    | T_VARIABLE '=' expression { $$ = build_named(NODE(STATIC, $3), $1); }
    ;
statics
    : static_item             { $$ = LIST(BLOCK, $1); }
    | statics ',' static_item { $$ = APPEND($1, $3); }
    ;
unset_item: variable { $$ = NODE(UNSET, $1); };
unsets
    : unset_item            { $$ = LIST(BLOCK, $1); }
    | unsets ',' unset_item { $$ = APPEND($1, $3); }
    ;

branches
    : "if" '(' expression ')' statement              { $$ = LIST(IF, NODE(BRANCH, $3, $5)); }
    | branches "elseif" '(' expression ')' statement { $$ = APPEND($1, NODE(BRANCH, $4, $6)); }
    ;
colon_branches
    : "if" '(' expression ')' ':' statements                    { $$ = LIST(IF, NODE(BRANCH, $3, $6)); }
    | colon_branches "elseif" '(' expression ')' ':' statements { $$ = APPEND($1, NODE(BRANCH, $4, $7)); }
    ;

while_body: statement | ':' statements "endwhile" ';' { $$ = $2; };
for_body: statement | ':' statements "endfor" ';' { $$ = $2; };
foreach_body: statement | ':' statements "endforeach" ';' { $$ = $2; };
declare_body
    : statement
        { $$ = $1->kind == AST_BLOCK && !$1->count && parser->token.kind != '}' ? NULL : $1; }
    | ':' statements "enddeclare" ';' { $$ = $2; }
    ;

for_conditions
    : %empty                         { $$ = EMPTY(LIST); }
    | expression                     { $$ = LIST(LIST, $1); }
    | for_expressions ',' expression { $$ = APPEND($1, $3); }
    ;
for_expressions
    : expression                     { $$ = LIST(LIST, $1); }
    | discarded                      { $$ = LIST(LIST, $1); }
    | for_expressions ',' expression { $$ = APPEND($1, $3); }
    | for_expressions ',' discarded  { $$ = APPEND($1, $3); }
    ;
for_steps
    : %empty { $$ = EMPTY(LIST); }
    | for_expressions
    ;
foreach_target
    : variable           { $$ = NODE(ELEMENT, $1, NULL); }
    | ampersand variable { $$ = FLAG(NODE(ELEMENT, $2, NULL), BY_REFERENCE); }
    | list_pattern       { $$ = NODE(ELEMENT, $1, NULL); }
    | '[' elements ']'   { $$ = NODE(ELEMENT, $2, NULL); }
    ;

switch_body
    : '{' cases '}'                 { $$ = $2; }
    | '{' ';' cases '}'             { $$ = $3; }
    | ':' cases "endswitch" ';'     { $$ = $2; }
    | ':' ';' cases "endswitch" ';' { $$ = $3; }
    ;
cases
    : %empty                                 { $$ = EMPTY(LIST); }
    | cases "case" expression ':' statements { $$ = APPEND($1, NODE(CASE, $3, $5)); }
    | cases "case" expression ';' statements { $$ = APPEND($1, FLAG(NODE(CASE, $3, $5), SEMICOLON)); }
    | cases "default" ':' statements         { $$ = APPEND($1, NODE(CASE, NULL, $4)); }
    | cases "default" ';' statements         { $$ = APPEND($1, FLAG(NODE(CASE, NULL, $4), SEMICOLON)); }
    ;

catches
    : %empty                                                        { $$ = EMPTY(LIST); }
    | catches "catch" '(' caught_names caught_variable.opt ')' block { $$ = APPEND($1, NODE(CATCH, $4, $5, $7)); }
    ;
caught_names
    : class_name                  { $$ = LIST(LIST, $1); }
    | caught_names '|' class_name { $$ = APPEND($1, $3); }
    ;
caught_variable.opt: %empty { $$ = NULL; } | T_VARIABLE { $$ = VARIABLE($1); };
finally.opt: %empty { $$ = NULL; } | "finally" block { $$ = $2; };

/* Types. Only a return type can be `static`, which elsewhere would read as a modifier. */

single_type
    : name
    | "array"    { $$ = build_name(parser, "array", 0); }
    | "callable" { $$ = build_name(parser, "callable", 0); }
    ;
intersection
    : single_type T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_type
        { $$ = APPEND(LIST(INTERSECTION_TYPE, $1), $3); }
    | intersection T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_type { $$ = APPEND($1, $3); }
    ;
alternative: single_type | '(' intersection ')' { $$ = $2; };
union
    : alternative '|' alternative { $$ = APPEND(LIST(UNION_TYPE, $1), $3); }
    | union '|' alternative       { $$ = APPEND($1, $3); }
    ;
type: single_type | union | intersection | '?' single_type { $$ = NODE(NULLABLE_TYPE, $2); };
type.opt: %empty { $$ = NULL; } | type;

single_result: single_type | "static" { $$ = build_name(parser, "static", 0); };
result_intersection
    : single_result T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_result
        { $$ = APPEND(LIST(INTERSECTION_TYPE, $1), $3); }
    | result_intersection T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG single_result { $$ = APPEND($1, $3); }
    ;
result_alternative: single_result | '(' result_intersection ')' { $$ = $2; };
result_union
    : result_alternative '|' result_alternative { $$ = APPEND(LIST(UNION_TYPE, $1), $3); }
    | result_union '|' result_alternative       { $$ = APPEND($1, $3); }
    ;
result_type: single_result | result_union | result_intersection | '?' single_result { $$ = NODE(NULLABLE_TYPE, $2); };
result_type.opt: %empty { $$ = NULL; } | ':' result_type { $$ = $2; };

/* Functions */

declaration: function | class;

enter_function: %empty { $$ = build_enter_function(parser); };

function_name: T_STRING | "readonly" { REQUIRE($$ = build_keyword_word(parser, $1)); };
function
    : "function" returns_reference function_name doc_comment parameters result_type.opt enter_function block
        {
            $$ = build_function(parser, NODE(FUNCTION, $5, NULL, $6, $8, NULL), $3, $1.line, $7);
            build_documented(build_flagged($$, $2), $4);
        }
    ;
closure
    : "function" returns_reference doc_comment parameters captures.opt result_type.opt enter_function block
        {
            $$ = build_function(parser, NODE(CLOSURE, $4, $5, $6, $8, NULL), NULL, $1.line, $7);
            build_documented(build_flagged($$, $2), $3);
        }
    | "fn" returns_reference doc_comment parameters result_type.opt "=>" enter_function expression %prec ARROW_FUNCTION
        {
            $$ = build_function(parser, NODE(ARROW_FUNCTION, $4, NULL, $5, $8, NULL), NULL, $1.line, $7);
            build_documented(build_flagged($$, $2), $3);
        }
    ;
capture
    : T_VARIABLE           { $$ = build_as($1, AST_CLOSURE_USE); }
    | ampersand T_VARIABLE { $$ = FLAG(build_as($2, AST_CLOSURE_USE), BY_REFERENCE); }
    ;
captures
    : capture              { $$ = LIST(LIST, $1); }
    | captures ',' capture { $$ = APPEND($1, $3); }
    ;
captures.opt: %empty { $$ = NULL; } | "use" '(' captures comma.opt ')' { $$ = $3; };

parameters
    : '(' ')'                          { $$ = EMPTY(LIST); }
    | '(' parameter_list comma.opt ')' { $$ = $2; }
    ;
parameter_list
    : attributed_parameter                    { $$ = LIST(LIST, $1); }
    | parameter_list ',' attributed_parameter { $$ = APPEND($1, $3); }
    ;
attributed_parameter: parameter | attributes parameter { $$ = build_attributed($2, $1); };
parameter
    : parameter_modifiers type.opt by_reference variadic T_VARIABLE doc_comment initial_value.opt hooks.opt
        {
            $$ = build_named(NODE(PARAMETER, $2, $7, $8, NULL), $5);
            build_documented(build_flagged($$, $1 | $3 | $4), $6);
        }
    ;
by_reference: %empty { $$ = 0; } | T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG { $$ = AST_FLAG_BY_REFERENCE; };
variadic: %empty { $$ = 0; } | "..." { $$ = AST_FLAG_VARIADIC; };
initial_value.opt: %empty { $$ = NULL; } | '=' expression { $$ = $2; };

/* Classes */

class
    : "class" T_STRING parent.opt interfaces.opt doc_comment members
        { $$ = build_documented(build_class(parser, $2, $1.line, $3, $4, $6), $5); }
    | class_modifiers "class" T_STRING parent.opt interfaces.opt doc_comment members
        { $$ = build_flagged(build_documented(build_class(parser, $3, $2.line, $4, $5, $7), $6), $1); }
    | "trait" T_STRING doc_comment members
        { $$ = FLAG(build_documented(build_class(parser, $2, $1.line, NULL, NULL, $4), $3), TRAIT); }
    | "interface" T_STRING parents.opt doc_comment members
        { $$ = FLAG(build_documented(build_class(parser, $2, $1.line, NULL, $3, $5), $4), INTERFACE); }
    | "enum" T_STRING result_type.opt interfaces.opt doc_comment members
        {
            $$ = FLAG(build_documented(build_class(parser, $2, $1.line, NULL, $4, $6), $5), ENUM);
            $$->child[AST_CLASS_BACKING_TYPE] = $3;
        }
    ;
anonymous_class
    : anonymous_modifiers.opt "class" arguments.opt parent.opt interfaces.opt doc_comment members
        {
            Ast *class = build_documented(build_class(parser, NULL, $2.line, $4, $5, $7), $6);
            $$ = NODE(NEW, build_flagged(class, $1 | AST_FLAG_ANONYMOUS), $3);
        }
    ;
parent.opt: %empty { $$ = NULL; } | "extends" class_name { $$ = $2; };
parents.opt: %empty { $$ = NULL; } | "extends" class_names { $$ = $2; };
interfaces.opt: %empty { $$ = NULL; } | "implements" class_names { $$ = $2; };

class_modifier
    : "abstract" { $$ = MODIFIER_ABSTRACT; }
    | "final"    { $$ = MODIFIER_FINAL; }
    | "readonly" { $$ = MODIFIER_READONLY; }
    ;
class_modifiers
    : class_modifier
    | class_modifiers class_modifier { $$ = $1; REQUIRE(modifiers_add(parser, &$$, $2, TARGET_CLASS)); }
    ;
anonymous_modifiers
    : class_modifier                     { $$ = 0; REQUIRE(modifiers_add(parser, &$$, $1, TARGET_ANONYMOUS_CLASS)); }
    | anonymous_modifiers class_modifier { $$ = $1; REQUIRE(modifiers_add(parser, &$$, $2, TARGET_ANONYMOUS_CLASS)); }
    ;
anonymous_modifiers.opt: %empty { $$ = 0; } | anonymous_modifiers;

modifier
    : class_modifier
    | "public"         { $$ = MODIFIER_PUBLIC; }
    | "protected"      { $$ = MODIFIER_PROTECTED; }
    | "private"        { $$ = MODIFIER_PRIVATE; }
    | "public(set)"    { $$ = MODIFIER_PUBLIC_SET; }
    | "protected(set)" { $$ = MODIFIER_PROTECTED_SET; }
    | "private(set)"   { $$ = MODIFIER_PRIVATE_SET; }
    | "static"         { $$ = MODIFIER_STATIC; }
    ;
modifiers
    : modifier           { $$ = LIST(LIST, ast_new_int(parser->arena, parser->line, $1)); }
    | modifiers modifier { $$ = APPEND($1, ast_new_int(parser->arena, parser->line, $2)); }
    ;
property_modifiers
    : "var"     { $$ = MODIFIER_PUBLIC; }
    | modifiers { REQUIRE(modifiers_combine(parser, &$$, $1, TARGET_PROPERTY)); }
    ;
method_modifiers
    : %empty    { $$ = 0; }
    | modifiers { REQUIRE(modifiers_combine(parser, &$$, $1, TARGET_METHOD)); }
    ;
constant_modifiers
    : %empty    { $$ = 0; }
    | modifiers { REQUIRE(modifiers_combine(parser, &$$, $1, TARGET_CONSTANT)); }
    ;
hook_modifiers
    : %empty    { $$ = 0; }
    | modifiers { REQUIRE(modifiers_combine(parser, &$$, $1, TARGET_HOOK)); }
    ;
parameter_modifiers
    : %empty    { $$ = 0; }
    | modifiers { REQUIRE(modifiers_combine(parser, &$$, $1, TARGET_PARAMETER)); }
    ;

members: '{' member_list '}' { $$ = $2; };
member_list
    : %empty                                    { $$ = EMPTY(LIST); }
    | member_list member                        { $$ = APPEND($1, $2); }
    | member_list attributes member             { $$ = APPEND($1, build_attributed($3, $2)); }
    | member_list "use" class_names adaptations { $$ = APPEND($1, NODE(TRAIT_USE, $3, $4)); }
    ;
member
    : property_modifiers type.opt properties ';'  { $$ = build_flagged(NODE(PROPERTIES, $3, NULL, $2), $1); }
    | property_modifiers type.opt hooked_property
        { $$ = build_flagged(NODE(PROPERTIES, LIST(LIST, $3), NULL, $2), $1); }
    | constant_modifiers "const" class_constants ';'
        { $$ = build_flagged(NODE(CLASS_CONSTANTS, $3, NULL, NULL), modifiers_or_public($1)); }
    | constant_modifiers "const" result_type class_constants ';'
        { $$ = build_flagged(NODE(CLASS_CONSTANTS, $4, NULL, $3), modifiers_or_public($1)); }
    | method_modifiers "function" returns_reference word doc_comment parameters result_type.opt enter_function
      method_body
        {
            $$ = build_function(parser, NODE(METHOD, $6, NULL, $7, $9, NULL), $4, $2.line, $8);
            build_documented(build_flagged($$, modifiers_or_public($1) | $3), $5);
        }
    | "case" doc_comment word initial_value.opt ';'
        { $$ = build_documented(build_named(NODE(ENUM_CASE, $4, NULL), $3), $2); }
    ;
method_body: block | ';' { $$ = NULL; };

class_constant
    : word '=' expression doc_comment
        { $$ = build_documented(build_named(NODE(CONSTANT_ITEM, $3), $1), $4); }
    ;
class_constants
    : class_constant                     { $$ = LIST(LIST, $1); }
    | class_constants ',' class_constant { $$ = APPEND($1, $3); }
    ;

property_item
    : T_VARIABLE initial_value.opt doc_comment
        { $$ = build_documented(build_named(NODE(PROPERTY_ITEM, $2, NULL), $1), $3); }
    ;
properties
    : property_item                { $$ = LIST(LIST, $1); }
    | properties ',' property_item { $$ = APPEND($1, $3); }
    ;
hooked_property: property_item '{' hooks '}' { $$ = $1; $$->child[1] = $3; };
hooks
    : %empty                { $$ = EMPTY(LIST); }
    | hooks hook            { $$ = APPEND($1, $2); }
    | hooks attributes hook { $$ = APPEND($1, build_attributed($3, $2)); }
    ;
hooks.opt: %empty { $$ = NULL; } | '{' hooks '}' { $$ = $2; };
hook
    : hook_modifiers returns_reference T_STRING doc_comment parameters.opt enter_function hook_body
        {
            $$ = build_function(parser, NODE(HOOK, $5, NULL, NULL, $7, NULL), $3, $3->line, $6);
            build_documented(build_flagged($$, $1 | $2 | ($7 && $7->kind != AST_BLOCK ? AST_FLAG_SHORT_BODY : 0)), $4);
        }
    ;
parameters.opt: %empty { $$ = NULL; } | parameters;
hook_body: method_body | "=>" expression ';' { $$ = $2; };

adaptations
    : ';'                     { $$ = EMPTY(LIST); }
    | '{' '}'                 { $$ = EMPTY(LIST); }
    | '{' adaptation_list '}' { $$ = $2; }
    ;
adaptation_list
    : adaptation ';'                 { $$ = LIST(LIST, $1); }
    | adaptation_list adaptation ';' { $$ = APPEND($1, $2); }
    ;
adaptation
    : class_name "::" word "insteadof" class_names { $$ = build_named(NODE(TRAIT_PRECEDENCE, $1, $5), $3); }
    | aliased_method "as" T_STRING            { $$ = $1; $$->child[1] = $3; }
    | aliased_method "as" keyword             { $$ = $1; REQUIRE($$->child[1] = build_keyword_word(parser, $3)); }
    | aliased_method "as" modifier
        { $$ = $1; REQUIRE(modifiers_add(parser, &$$->flags, $3, TARGET_METHOD)); }
    | aliased_method "as" modifier word
        { $$ = $1; $$->child[1] = $4; REQUIRE(modifiers_add(parser, &$$->flags, $3, TARGET_METHOD)); }
    ;
aliased_method
    : word                 { $$ = build_named(NODE(TRAIT_ALIAS, NULL, NULL), $1); }
    | class_name "::" word { $$ = build_named(NODE(TRAIT_ALIAS, $1, NULL), $3); }
    ;

/* Expressions */

expression.opt: %empty { $$ = NULL; } | expression;
expression
    : variable
    | scalar
    | parenthesized
    | complete_new
    | "new" class_reference                   { $$ = NODE(NEW, $2, EMPTY(LIST)); }
    | list_pattern '=' expression             { $$ = NODE(ASSIGN, $1, $3); }
    | '[' elements ']' '=' expression         { $$ = NODE(ASSIGN, $2, $5); }
    | variable '=' expression                 { $$ = NODE(ASSIGN, $1, $3); }
    | variable '=' ampersand variable         { $$ = NODE(ASSIGN_REFERENCE, $1, $4); }
    | variable T_PHP5_BIND_NEW expression     { $$ = NODE(ASSIGN_REFERENCE, $1, $3); }
    | variable "+=" expression                { $$ = COMPOUND(ADD, $1, $3); }
    | variable "-=" expression                { $$ = COMPOUND(SUBTRACT, $1, $3); }
    | variable "*=" expression                { $$ = COMPOUND(MULTIPLY, $1, $3); }
    | variable "/=" expression                { $$ = COMPOUND(DIVIDE, $1, $3); }
    | variable "%=" expression                { $$ = COMPOUND(MODULO, $1, $3); }
    | variable "**=" expression               { $$ = COMPOUND(POWER, $1, $3); }
    | variable ".=" expression                { $$ = COMPOUND(CONCAT, $1, $3); }
    | variable "<<=" expression               { $$ = COMPOUND(SHIFT_LEFT, $1, $3); }
    | variable ">>=" expression               { $$ = COMPOUND(SHIFT_RIGHT, $1, $3); }
    | variable "&=" expression                { $$ = COMPOUND(BIT_AND, $1, $3); }
    | variable "|=" expression                { $$ = COMPOUND(BIT_OR, $1, $3); }
    | variable "^=" expression                { $$ = COMPOUND(BIT_XOR, $1, $3); }
    | variable "??=" expression               { $$ = COMPOUND(COALESCE, $1, $3); }
    | variable "++"                           { $$ = NODE(POST_INCREMENT, $1); }
    | variable "--"                           { $$ = NODE(POST_DECREMENT, $1); }
    | "++" variable                           { $$ = NODE(PRE_INCREMENT, $2); }
    | "--" variable                           { $$ = NODE(PRE_DECREMENT, $2); }
    | expression '+' expression               { $$ = BINARY(ADD, $1, $3); }
    | expression '-' expression               { $$ = BINARY(SUBTRACT, $1, $3); }
    | expression '*' expression               { $$ = BINARY(MULTIPLY, $1, $3); }
    | expression '/' expression               { $$ = BINARY(DIVIDE, $1, $3); }
    | expression '%' expression               { $$ = BINARY(MODULO, $1, $3); }
    | expression "**" expression              { $$ = BINARY(POWER, $1, $3); }
    | expression '.' expression               { $$ = BINARY(CONCAT, $1, $3); }
    | expression T_PHP5_CONCAT expression     { $$ = BINARY(CONCAT, $1, $3); }
    | expression "<<" expression              { $$ = BINARY(SHIFT_LEFT, $1, $3); }
    | expression ">>" expression              { $$ = BINARY(SHIFT_RIGHT, $1, $3); }
    | expression '|' expression               { $$ = BINARY(BIT_OR, $1, $3); }
    | expression '^' expression               { $$ = BINARY(BIT_XOR, $1, $3); }
    | expression "??" expression              { $$ = BINARY(COALESCE, $1, $3); }
    | expression "==" expression              { $$ = BINARY(EQUAL, $1, $3); }
    | expression "!=" expression              { $$ = BINARY(NOT_EQUAL, $1, $3); }
    | expression "===" expression             { $$ = BINARY(IDENTICAL, $1, $3); }
    | expression "!==" expression             { $$ = BINARY(NOT_IDENTICAL, $1, $3); }
    | expression '<' expression               { $$ = BINARY(LESS, $1, $3); }
    | expression "<=" expression              { $$ = BINARY(LESS_OR_EQUAL, $1, $3); }
    | expression '>' expression               { $$ = BINARY(GREATER, $1, $3); }
    | expression ">=" expression              { $$ = BINARY(GREATER_OR_EQUAL, $1, $3); }
    | expression "<=>" expression             { $$ = BINARY(SPACESHIP, $1, $3); }
    | expression "&&" expression              { $$ = BINARY(AND, $1, $3); }
    | expression "and" expression             { $$ = BINARY(AND, $1, $3); }
    | expression "||" expression              { $$ = BINARY(OR, $1, $3); }
    | expression "or" expression              { $$ = BINARY(OR, $1, $3); }
    | expression "xor" expression             { $$ = BINARY(XOR, $1, $3); }
    | expression "|>" expression              { $$ = BINARY(PIPE, $1, $3); }
    | expression T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG expression     { $$ = BINARY(BIT_AND, $1, $3); }
    | expression T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG expression { $$ = BINARY(BIT_AND, $1, $3); }
    | expression "instanceof" class_reference { $$ = NODE(INSTANCEOF, $1, $3); }
    | expression '?' expression ':' expression { $$ = NODE(CONDITIONAL, $1, $3, $5); }
    | expression '?' ':' expression           { $$ = NODE(CONDITIONAL, $1, NULL, $4); }
    | '+' expression %prec '~'                { $$ = UNARY(PLUS, $2); }
    | '-' expression %prec '~'                { $$ = UNARY(NEGATE, $2); }
    | '!' expression                          { $$ = UNARY(NOT, $2); }
    | '~' expression                          { $$ = UNARY(BIT_NOT, $2); }
    | '@' expression                          { $$ = NODE(SILENCE, $2); }
    | "(int)" expression                      { $$ = build_cast(parser, CAST_INT, $2); }
    | "(float)" expression                    { $$ = build_cast(parser, CAST_FLOAT, $2); }
    | "(string)" expression                   { $$ = build_cast(parser, CAST_STRING, $2); }
    | "(bool)" expression                     { $$ = build_cast(parser, CAST_BOOL, $2); }
    | "(array)" expression                    { $$ = build_cast(parser, CAST_ARRAY, $2); }
    | "(object)" expression                   { $$ = build_cast(parser, CAST_OBJECT, $2); }
    | "(unset)" expression                    { $$ = build_cast(parser, CAST_UNSET, $2); }
    | "include" expression                    { $$ = build_include(parser, INCLUDE_PLAIN, $2); }
    | "include_once" expression               { $$ = build_include(parser, INCLUDE_ONCE, $2); }
    | "require" expression                    { $$ = build_include(parser, INCLUDE_REQUIRE, $2); }
    | "require_once" expression               { $$ = build_include(parser, INCLUDE_REQUIRE_ONCE, $2); }
    | "eval" '(' expression ')'               { $$ = build_include(parser, INCLUDE_EVAL, $3); }
    | "isset" '(' issets comma.opt ')'        { $$ = $3; }
    | "empty" '(' expression ')'              { $$ = NODE(EMPTY, $3); }
    | "exit" arguments.opt   { $$ = NODE(CALL, build_name(parser, "exit", AST_FLAG_FULLY_QUALIFIED), $2); }
    | "clone" clone_arguments { $$ = NODE(CALL, build_name(parser, "clone", AST_FLAG_FULLY_QUALIFIED), $2); }
    | "clone" expression                      { $$ = NODE(CLONE, $2); }
    | "print" expression                      { $$ = NODE(PRINT, $2); }
    | "throw" expression                      { $$ = NODE(THROW, $2); }
    | "yield"                                 { $$ = NODE(YIELD, NULL, NULL); parser->saw_yield = true; }
    | "yield" expression                      { $$ = NODE(YIELD, $2, NULL); parser->saw_yield = true; }
    | "yield" expression "=>" expression      { $$ = NODE(YIELD, $4, $2); parser->saw_yield = true; }
    | "yield from" expression                 { $$ = NODE(YIELD_FROM, $2); parser->saw_yield = true; }
    | '`' command '`'                         { $$ = NODE(SHELL, $2); }
    | "match" '(' expression ')' '{' arms.opt '}' { $$ = NODE(MATCH, $3, $6); }
    | closure
    | "static" closure                        { $$ = build_flagged($2, MODIFIER_STATIC); }
    | attributes closure                      { $$ = build_attributed($2, $1); }
    | attributes "static" closure             { $$ = build_attributed(build_flagged($3, MODIFIER_STATIC), $1); }
    ;
parenthesized: '(' expression ')' { $$ = FLAG($2, PARENTHESIZED); };

issets
    : expression            { $$ = NODE(ISSET, $1); }
    | issets ',' expression { $$ = BINARY(AND, $1, NODE(ISSET, $3)); }
    ;

arm_conditions
    : expression                    { $$ = LIST(LIST, $1); }
    | arm_conditions ',' expression { $$ = APPEND($1, $3); }
    ;
arm
    : arm_conditions comma.opt "=>" expression { $$ = NODE(MATCH_ARM, $1, $4); }
    | "default" comma.opt "=>" expression      { $$ = NODE(MATCH_ARM, NULL, $4); }
    ;
arms
    : arm          { $$ = LIST(LIST, $1); }
    | arms ',' arm { $$ = APPEND($1, $3); }
    ;
arms.opt: %empty { $$ = EMPTY(LIST); } | arms comma.opt;

complete_new
    : "new" class_reference arguments  { $$ = NODE(NEW, $2, $3); }
    | "new" anonymous_class            { $$ = $2; }
    | "new" attributes anonymous_class { $$ = $3; build_attributed($$->child[0], $2); }
    ;
class_reference: class_name | class_variable | parenthesized;

/* A variable without calls, whose parentheses would belong to the `new`. */
class_variable
    : variable_name                          { $$ = VARIABLE($1); }
    | class_variable '[' expression.opt ']'  { $$ = php5_regroup(parser, NODE(INDEX, $1, $3)); }
    | class_variable "->" property_name      { $$ = NODE(PROPERTY, $1, $3); }
    | class_variable "?->" property_name     { $$ = NODE(NULLSAFE_PROPERTY, $1, $3); }
    | class_name "::" variable_name          { $$ = NODE(STATIC_PROPERTY, $1, $3); }
    | class_variable "::" variable_name      { $$ = NODE(STATIC_PROPERTY, $1, $3); }
    ;

/* Arguments. The list's line is that of its opening parenthesis. */

special_argument
    : word ':' expression { $$ = build_named(NODE(NAMED_ARGUMENT, $3), $1); }
    | "..." expression    { $$ = NODE(UNPACK, $2); }
    ;
argument
    : expression
    | special_argument
    | reference_sign variable { $$ = FLAG($2, BY_REFERENCE); }
    ;
reference_sign: ampersand { REQUIRE(php5_admit_reference_argument(parser)); };
argument_list
    : argument                   { $$ = LIST(LIST, $1); }
    | argument_list ',' argument { $$ = APPEND($1, $3); }
    ;
arguments
    : '(' ')'                         { $$ = build_at_line(EMPTY(LIST), $1.line); }
    | '(' "..." ')'                   { $$ = build_at_line(EMPTY(CALLABLE_PLACEHOLDER), $1.line); }
    | '(' argument_list comma.opt ')' { $$ = build_at_line($2, $1.line); }
    ;
arguments.opt: %empty { $$ = EMPTY(LIST); } | arguments;

/* Any arguments but one plain expression: `clone ($a)->b` is the operator. */
clone_argument_list
    : special_argument                 { $$ = LIST(LIST, $1); }
    | expression ',' argument          { $$ = APPEND(LIST(LIST, $1), $3); }
    | clone_argument_list ',' argument { $$ = APPEND($1, $3); }
    ;
clone_arguments
    : '(' ')'                               { $$ = EMPTY(LIST); }
    | '(' "..." ')'                         { $$ = EMPTY(CALLABLE_PLACEHOLDER); }
    | '(' expression ',' ')'                { $$ = LIST(LIST, $2); }
    | '(' clone_argument_list comma.opt ')' { $$ = $2; }
    ;

/* Variables and calls, and what each kind of access can follow */

variable
    : callable_variable
    | static_property
    | container "->" property_name  { $$ = NODE(PROPERTY, $1, $3); }
    | container "?->" property_name { $$ = NODE(NULLSAFE_PROPERTY, $1, $3); }
    ;
callable_variable
    : variable_name                           { $$ = VARIABLE($1); }
    | container '[' expression.opt ']'        { $$ = php5_regroup(parser, NODE(INDEX, $1, $3)); }
    | container "->" property_name arguments  { $$ = NODE(METHOD_CALL, $1, $3, $4); }
    | container "?->" property_name arguments { $$ = NODE(NULLSAFE_METHOD_CALL, $1, $3, $4); }
    | name arguments                          { $$ = NODE(CALL, $1, $2); }
    | "readonly" arguments
        { $$ = NODE(CALL, build_as(build_keyword_word(parser, $1), AST_NAME), $2); }
    | callee arguments                        { $$ = php5_regroup(parser, build_at_line(NODE(CALL, $1, $2), $2->line)); }
    | class_name "::" method_name arguments   { $$ = NODE(STATIC_CALL, $1, $3, $4); }
    | class_value "::" method_name arguments  { $$ = NODE(STATIC_CALL, $1, $3, $4); }
    ;
static_property
    : class_name "::" variable_name  { $$ = NODE(STATIC_PROPERTY, $1, $3); }
    | class_value "::" variable_name { $$ = NODE(STATIC_PROPERTY, $1, $3); }
    ;
class_value: variable | parenthesized | compound_literal | class_constant_value | complete_new;
container: class_value | constant;
callee: callable_variable | parenthesized | compound_literal | complete_new;

/* The name of a variable: a STRING, or the expression that gives it. */
variable_name
    : T_VARIABLE
    | '$' '{' expression '}' { $$ = $3; }
    | '$' variable_name      { $$ = php5_mark_bare(parser, VARIABLE($2)); }
    ;
computed_name
    : '{' expression '}' { $$ = $2; }
    | variable_name      { $$ = php5_mark_bare(parser, VARIABLE($1)); }
    ;
property_name: T_STRING | computed_name;
method_name: word | computed_name;

/* Literals and constants */

scalar
    : T_LNUMBER
    | T_DNUMBER
    | compound_literal
    | constant
    | class_constant_value
    | T_START_HEREDOC T_END_HEREDOC       { REQUIRE($$ = literal_heredoc(parser, $1, EMPTY(INTERPOLATION), $2)); }
    | T_START_HEREDOC parts T_END_HEREDOC { REQUIRE($$ = literal_heredoc(parser, $1, $2, $3)); }
    | T_START_HEREDOC T_ENCAPSED_AND_WHITESPACE T_END_HEREDOC
        { REQUIRE($$ = literal_heredoc(parser, $1, LIST(INTERPOLATION, $2), $3)); }
    ;
compound_literal
    : T_CONSTANT_ENCAPSED_STRING
    | '"' parts '"'            { $$ = $2; }
    | '[' elements ']'         { $$ = $2; }
    | "array" '(' elements ')' { $$ = FLAG($3, LONG_SYNTAX); }
    ;
constant
    : name            { $$ = NODE(CONSTANT, $1); }
    | "__LINE__"      { $$ = build_magic(parser, MAGIC_LINE); }
    | "__FILE__"      { $$ = build_magic(parser, MAGIC_FILE); }
    | "__DIR__"       { $$ = build_magic(parser, MAGIC_DIR); }
    | "__CLASS__"     { $$ = build_magic(parser, MAGIC_CLASS); }
    | "__TRAIT__"     { $$ = build_magic(parser, MAGIC_TRAIT); }
    | "__METHOD__"    { $$ = build_magic(parser, MAGIC_METHOD); }
    | "__FUNCTION__"  { $$ = build_magic(parser, MAGIC_FUNCTION); }
    | "__PROPERTY__"  { $$ = build_magic(parser, MAGIC_PROPERTY); }
    | "__NAMESPACE__" { $$ = build_magic(parser, MAGIC_NAMESPACE); }
    ;
class_constant_value
    : class_name "::" word                { $$ = build_class_constant(parser, $1, $3); }
    | class_value "::" word               { $$ = build_class_constant(parser, $1, $3); }
    | class_name "::" '{' expression '}'  { $$ = NODE(CLASS_CONSTANT, $1, $4); }
    | class_value "::" '{' expression '}' { $$ = NODE(CLASS_CONSTANT, $1, $4); }
    ;

list_pattern: "list" '(' elements ')' { $$ = FLAG($3, LIST_SYNTAX); };
element
    : %empty                             { $$ = NULL; }
    | expression                         { $$ = NODE(ELEMENT, $1, NULL); }
    | expression "=>" expression         { $$ = NODE(ELEMENT, $3, $1); }
    | ampersand variable                 { $$ = FLAG(NODE(ELEMENT, $2, NULL), BY_REFERENCE); }
    | expression "=>" ampersand variable { $$ = FLAG(NODE(ELEMENT, $4, $1), BY_REFERENCE); }
    | list_pattern                       { $$ = NODE(ELEMENT, $1, NULL); }
    | expression "=>" list_pattern       { $$ = NODE(ELEMENT, $3, $1); }
    | "..." expression                   { $$ = NODE(UNPACK, $2); }
    ;
element_list
    : element                  { $$ = LIST(ARRAY, $1); }
    | element_list ',' element { $$ = APPEND($1, $3); }
    ;
elements: element_list { $$ = build_drop_trailing_gap($1); };

/* Strings with substitutions */

parts
    : substitution                           { $$ = LIST(INTERPOLATION, $1); }
    | T_ENCAPSED_AND_WHITESPACE substitution { $$ = APPEND(LIST(INTERPOLATION, $1), $2); }
    | parts substitution                     { $$ = APPEND($1, $2); }
    | parts T_ENCAPSED_AND_WHITESPACE        { $$ = APPEND($1, $2); }
    ;
command
    : %empty { $$ = ast_new_text(parser->arena, AST_STRING, parser->line, "", 0); }
    | T_ENCAPSED_AND_WHITESPACE
    | parts
    ;
substitution
    : T_VARIABLE                                   { $$ = VARIABLE($1); }
    | T_VARIABLE '[' simple_offset ']'             { $$ = NODE(INDEX, VARIABLE($1), $3); }
    | T_VARIABLE "->" T_STRING                     { $$ = NODE(PROPERTY, VARIABLE($1), $3); }
    | T_VARIABLE "?->" T_STRING                    { $$ = NODE(NULLSAFE_PROPERTY, VARIABLE($1), $3); }
    | "${" expression '}'                          { $$ = FLAG(NODE(DYNAMIC_VARIABLE, $2), DOLLAR_BRACE); }
    | "${" T_STRING_VARNAME '}'                    { $$ = FLAG(VARIABLE($2), DOLLAR_BRACE); }
    | "${" T_STRING_VARNAME '[' expression ']' '}' { $$ = FLAG(NODE(INDEX, VARIABLE($2), $4), DOLLAR_BRACE); }
    | "{$" variable '}'                            { $$ = $2; }
    ;
simple_offset
    : T_STRING
    | T_NUM_STRING
    | '-' T_NUM_STRING { $$ = literal_negate_offset(parser, $2); }
    | T_VARIABLE       { $$ = VARIABLE($1); }
    ;

/* A name that may be a keyword. It comes after `name`: before an error, bison reduces by the earlier rule. */
word
    : T_STRING
    | any_keyword { REQUIRE($$ = build_keyword_word(parser, $1)); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    yysymbol_kind_t symbols[PARSER_MAX_EXPECTED];
    const char *names[PARSER_MAX_EXPECTED];
    int count = yypcontext_expected_tokens(context, symbols, PARSER_MAX_EXPECTED);

    for (int index = 0; index < count; index++)
        names[index] = yysymbol_name(symbols[index]);
    parser_fail_unexpected(parser, yysymbol_name(yypcontext_token(context)), names, count);
    return 0;
}
