/* scanner.re: the tokens of PHP code, for re2c. No pattern but the default one matches a NUL, so the one after the
 * source stops them all. Patterns in single quotes match in either case. */
#include "syntax/php/literal.h"
#include "syntax/php/scanner_modes.h"

/*!re2c
    re2c:api:style = free-form;
    re2c:flags:input = custom;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYPEEK = "(unsigned char)*scanner->cursor";
    re2c:define:YYSKIP = "scanner->cursor++;";
    re2c:define:YYBACKUP = "marker = scanner->cursor;";
    re2c:define:YYRESTORE = "scanner->cursor = marker;";
    re2c:yyfill:enable = 0;

    word = [a-zA-Z_\x80-\xff] [a-zA-Z0-9_\x80-\xff]*;
    word_end = [^a-zA-Z0-9_\x80-\xff];
    space = [ \t\r\n]+;
    blanks = [ \t]*;
    newline = "\r\n" | [\r\n];
    punctuation = [;:,.|^&+\-/*=%!~$<>?@()[\]];

    block_comment = "/*" [^*\x00]* "*"+ ([^*/\x00] [^*\x00]* "*"+)* "/";
    comment_piece = [^?\r\n\x00] | "?"+ [^?>\r\n\x00];
    line_comment = ("//" comment_piece* | "#" (([^[?\r\n\x00] | "?"+ [^?>\r\n\x00]) comment_piece*)?) "?"* [\r\n];
    gap = (space | block_comment | line_comment)+;

    digits = [0-9]+ ("_" [0-9]+)*;
    integer = digits
        | '0x' [0-9a-fA-F]+ ("_" [0-9a-fA-F]+)*
        | '0o' [0-7]+ ("_" [0-7]+)*
        | '0b' [01]+ ("_" [01]+)*;
    fraction = digits? "." digits | digits "." digits?;
    real = fraction | (digits | fraction) 'e' [+-]? digits;
*/

/* Ends the token at `end`: the rest of the match was only looked at. */
static int end_token_at(Scanner *scanner, const char *end, int kind)
{
    scanner->cursor = end;
    return kind;
}

static int enter(Scanner *scanner, ScannerMode mode, int kind)
{
    scanner_push_mode(scanner, mode);
    return kind;
}

static int leave(Scanner *scanner, int kind)
{
    scanner_pop_mode(scanner);
    return kind;
}

static int switch_to(Scanner *scanner, ScannerMode mode, int kind)
{
    scanner->state.mode = mode;
    return kind;
}

static int integer_kind(const Scanner *scanner, const char *start)
{
    return literal_read_integer(start, (size_t)(scanner->cursor - start)).overflowed ? T_DNUMBER : T_LNUMBER;
}

/* For a keyword that PHP 5 did not have. */
static int newer_word(const Scanner *scanner, int kind)
{
    return scanner->is_php5 ? T_STRING : kind;
}

/* Where it is no tag, its first byte is an operator. */
static int old_close_tag(Scanner *scanner, const char *start, bool is_tag)
{
    return is_tag ? switch_to(scanner, SCANNING_HTML, T_CLOSE_TAG) : end_token_at(scanner, start + 1, *start);
}

size_t script_tag_length(const char *at)
{
    Scanner probe = {.cursor = at}, *scanner = &probe;
    const char *marker = at;

    /*!re2c
        '<script' space 'language' space? "=" space? ('php' | '"php"' | ['] 'php' [']) space? ">"
          { return (size_t)(scanner->cursor - at); }
        * { return 0; }
    */
}

int scan_code(Scanner *scanner)
{
    const char *start = scanner->cursor, *marker = start;

    /*!re2c
        '__class__'       { return T_CLASS_C; }
        '__dir__'         { return T_DIR; }
        '__file__'        { return T_FILE; }
        '__function__'    { return T_FUNC_C; }
        '__halt_compiler' { return T_HALT_COMPILER; }
        '__line__'        { return T_LINE; }
        '__method__'      { return T_METHOD_C; }
        '__namespace__'   { return T_NS_C; }
        '__property__'    { return newer_word(scanner, T_PROPERTY_C); }
        '__trait__'       { return T_TRAIT_C; }
        'abstract'        { return T_ABSTRACT; }
        'and'             { return T_LOGICAL_AND; }
        'array'           { return T_ARRAY; }
        'as'              { return T_AS; }
        'break'           { return T_BREAK; }
        'callable'        { return T_CALLABLE; }
        'case'            { return T_CASE; }
        'catch'           { return T_CATCH; }
        'class'           { return T_CLASS; }
        'clone'           { return T_CLONE; }
        'const'           { return T_CONST; }
        'continue'        { return T_CONTINUE; }
        'declare'         { return T_DECLARE; }
        'default'         { return T_DEFAULT; }
        'die'             { return T_EXIT; }
        'do'              { return T_DO; }
        'echo'            { return T_ECHO; }
        'else'            { return T_ELSE; }
        'elseif'          { return T_ELSEIF; }
        'empty'           { return T_EMPTY; }
        'enddeclare'      { return T_ENDDECLARE; }
        'endfor'          { return T_ENDFOR; }
        'endforeach'      { return T_ENDFOREACH; }
        'endif'           { return T_ENDIF; }
        'endswitch'       { return T_ENDSWITCH; }
        'endwhile'        { return T_ENDWHILE; }
        'eval'            { return T_EVAL; }
        'exit'            { return T_EXIT; }
        'extends'         { return T_EXTENDS; }
        'final'           { return T_FINAL; }
        'finally'         { return T_FINALLY; }
        'fn'              { return newer_word(scanner, T_FN); }
        'for'             { return T_FOR; }
        'foreach'         { return T_FOREACH; }
        'function'        { return T_FUNCTION; }
        'global'          { return T_GLOBAL; }
        'goto'            { return T_GOTO; }
        'if'              { return T_IF; }
        'implements'      { return T_IMPLEMENTS; }
        'include'         { return T_INCLUDE; }
        'include_once'    { return T_INCLUDE_ONCE; }
        'instanceof'      { return T_INSTANCEOF; }
        'insteadof'       { return T_INSTEADOF; }
        'interface'       { return T_INTERFACE; }
        'isset'           { return T_ISSET; }
        'list'            { return T_LIST; }
        'match'           { return newer_word(scanner, T_MATCH); }
        'namespace'       { return T_NAMESPACE; }
        'new'             { return T_NEW; }
        'or'              { return T_LOGICAL_OR; }
        'print'           { return T_PRINT; }
        'private'         { return T_PRIVATE; }
        'private(set)'    { return T_PRIVATE_SET; }
        'protected'       { return T_PROTECTED; }
        'protected(set)'  { return T_PROTECTED_SET; }
        'public'          { return T_PUBLIC; }
        'public(set)'     { return T_PUBLIC_SET; }
        'readonly'        { return newer_word(scanner, T_READONLY); }
        'require'         { return T_REQUIRE; }
        'require_once'    { return T_REQUIRE_ONCE; }
        'return'          { return T_RETURN; }
        'static'          { return T_STATIC; }
        'switch'          { return T_SWITCH; }
        'throw'           { return T_THROW; }
        'trait'           { return T_TRAIT; }
        'try'             { return T_TRY; }
        'unset'           { return T_UNSET; }
        'use'             { return T_USE; }
        'var'             { return T_VAR; }
        'while'           { return T_WHILE; }
        'xor'             { return T_LOGICAL_XOR; }
        'yield'           { return T_YIELD; }

        'yield' gap 'from' word_end            { return end_token_at(scanner, scanner->cursor - 1, T_YIELD_FROM); }
        'enum' gap ('extends' | 'implements')  { return end_token_at(scanner, start + 4, T_STRING); }
        'enum' gap [a-zA-Z_\x80-\xff]          { return end_token_at(scanner, start + 4, newer_word(scanner, T_ENUM)); }

        "(" blanks ('int' | 'integer') blanks ")"           { return T_INT_CAST; }
        "(" blanks ('float' | 'double' | 'real') blanks ")" { return T_DOUBLE_CAST; }
        "(" blanks ('string' | 'binary') blanks ")"         { return T_STRING_CAST; }
        "(" blanks ('bool' | 'boolean') blanks ")"          { return T_BOOL_CAST; }
        "(" blanks 'array' blanks ")"                       { return T_ARRAY_CAST; }
        "(" blanks 'object' blanks ")"                      { return T_OBJECT_CAST; }
        "(" blanks 'unset' blanks ")"                       { return T_UNSET_CAST; }
        "(" blanks 'void' blanks ")"                        { return T_VOID_CAST; }

        "#["  { return scanner->is_php5 ? scan_line_comment(scanner) : T_ATTRIBUTE; }
        "+="  { return T_PLUS_EQUAL; }
        "-="  { return T_MINUS_EQUAL; }
        "*="  { return T_MUL_EQUAL; }
        "/="  { return T_DIV_EQUAL; }
        ".="  { return T_CONCAT_EQUAL; }
        "%="  { return T_MOD_EQUAL; }
        "&="  { return T_AND_EQUAL; }
        "|="  { return T_OR_EQUAL; }
        "^="  { return T_XOR_EQUAL; }
        "<<=" { return T_SL_EQUAL; }
        ">>=" { return T_SR_EQUAL; }
        "??=" { return T_COALESCE_EQUAL; }
        "**=" { return T_POW_EQUAL; }
        "||"  { return T_BOOLEAN_OR; }
        "&&"  { return T_BOOLEAN_AND; }
        "=="  { return T_IS_EQUAL; }
        "!="  { return T_IS_NOT_EQUAL; }
        "<>"  { return T_IS_NOT_EQUAL; }
        "===" { return T_IS_IDENTICAL; }
        "!==" { return T_IS_NOT_IDENTICAL; }
        "<="  { return T_IS_SMALLER_OR_EQUAL; }
        ">="  { return T_IS_GREATER_OR_EQUAL; }
        "<=>" { return T_SPACESHIP; }
        "<<"  { return T_SL; }
        ">>"  { return T_SR; }
        "++"  { return T_INC; }
        "--"  { return T_DEC; }
        "=>"  { return T_DOUBLE_ARROW; }
        "::"  { return T_PAAMAYIM_NEKUDOTAYIM; }
        "\\"  { return T_NS_SEPARATOR; }
        "..." { return T_ELLIPSIS; }
        "??"  { return T_COALESCE; }
        "**"  { return T_POW; }
        "|>"  { return T_PIPE; }

        "->"                   { return enter(scanner, SCANNING_PROPERTY, T_OBJECT_OPERATOR); }
        "?->"                  { return enter(scanner, SCANNING_PROPERTY, T_NULLSAFE_OBJECT_OPERATOR); }
        "&" gap? ("$" | "...") { return end_token_at(scanner, start + 1, T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG); }
        "&"                    { return T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG; }
        "{"                    { return enter(scanner, SCANNING_CODE, '{'); }
        "}"                    { return leave(scanner, '}'); }
        "?>" newline?          { return switch_to(scanner, SCANNING_HTML, T_CLOSE_TAG); }
        punctuation            { return *start; }

        "%>" newline?                  { return old_close_tag(scanner, start, scanner->asp_tags); }
        '</script' space? ">" newline? { return old_close_tag(scanner, start, scanner->is_php5); }

        "$" word                 { return T_VARIABLE; }
        word                     { return T_STRING; }
        'namespace' ("\\" word)+ { return T_NAME_RELATIVE; }
        word ("\\" word)+        { return T_NAME_QUALIFIED; }
        ("\\" word)+             { return T_NAME_FULLY_QUALIFIED; }
        integer                  { return integer_kind(scanner, start); }
        real                     { return T_DNUMBER; }

        'b'? ['] { return scan_single_quoted(scanner); }
        'b'? ["] { return scan_double_quoted(scanner); }
        "`"      { return switch_to(scanner, SCANNING_BACKTICKS, '`'); }
        'b'? "<<<" blanks (word | ['] word ['] | ["] word ["]) newline { return scan_heredoc_start(scanner, start); }

        space      { return T_WHITESPACE; }
        "#" | "//" { return scan_line_comment(scanner); }
        "/*"       { return scan_block_comment(scanner); }
        *          { return T_BAD_CHARACTER; }
    */
}

int scan_property(Scanner *scanner)
{
    const char *start = scanner->cursor, *marker = start;

    /*!re2c
        word       { return leave(scanner, T_STRING); }
        "->"       { return T_OBJECT_OPERATOR; }
        "?->"      { return T_NULLSAFE_OBJECT_OPERATOR; }
        space      { return T_WHITESPACE; }
        "#" | "//" { return scan_line_comment(scanner); }
        "/*"       { return scan_block_comment(scanner); }
        *          { return leave(scanner, end_token_at(scanner, start, SCAN_AGAIN)); }
    */
}

int scan_variable_name(Scanner *scanner)
{
    const char *start = scanner->cursor, *marker = start;

    scanner->state.mode = SCANNING_CODE;
    /*!re2c
        word [[}] { return end_token_at(scanner, scanner->cursor - 1, T_STRING_VARNAME); }
        *         { return end_token_at(scanner, start, SCAN_AGAIN); }
    */
}

int scan_offset(Scanner *scanner)
{
    const char *start = scanner->cursor, *marker = start;

    /* White space and the like give an empty token, for the parser to name in its error. */
    /*!re2c
        integer              { return T_NUM_STRING; }
        "$" word             { return T_VARIABLE; }
        word                 { return T_STRING; }
        "]"                  { return leave(scanner, ']'); }
        punctuation | [{}"`] { return *start; }
        [ \t\r\n\\'#]        { return leave(scanner, end_token_at(scanner, start, T_ENCAPSED_AND_WHITESPACE)); }
        *                    { return T_BAD_CHARACTER; }
    */
}
