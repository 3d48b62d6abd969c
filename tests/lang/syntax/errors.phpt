--TEST--
Syntax errors name the token, what was expected and the line
--FILE--
<?php
foreach ([
    '1 "abc";', "1 'two\nlines';", 'echo 1 2;', 'class { }', '$a->1', '"$a[ ]";', "{ (\n]", ')', "{\n", '089;',
    "/* open\n", '"\u{110000}";', '(real) 1;', "1 \x01", 'function () use (1', 'for (;(void) 1;);', '[1 2];',
    'class A { public public $a; }', 'class A { final abstract function f(); }', 'new final class {};',
    'class A { static const B = 1; }', 'function f() { __halt_compiler(); }', "<<<A\n a", "<<<A\n a\n  A;",
    "<<<A\n\ta\n A;", '1 ' . str_repeat('x', 40),
] as $code) {
    try {
        eval($code);
    } catch (CompileError $e) {
        echo $e::class, ': ', $e->getMessage(), ' @', $e->getLine(), "\n";
    }
}
--EXPECT--
ParseError: syntax error, unexpected double-quoted string "abc" @1
ParseError: syntax error, unexpected single-quoted string "two" @2
ParseError: syntax error, unexpected integer "2", expecting "," or ";" @1
ParseError: syntax error, unexpected token "{", expecting identifier @1
ParseError: syntax error, unexpected integer "1", expecting identifier or variable or "{" or "$" @1
ParseError: syntax error, unexpected string content "", expecting "-" or identifier or variable or number @1
ParseError: Unclosed '(' on line 1 does not match ']' @2
ParseError: Unmatched ')' @1
ParseError: Unclosed '{' on line 1 @2
ParseError: Invalid numeric literal @1
ParseError: Unterminated comment starting line 1 @1
ParseError: Invalid UTF-8 codepoint escape sequence: Codepoint too large @1
ParseError: The (real) cast has been removed, use (float) instead @1
ParseError: syntax error, unexpected character 0x01 @1
ParseError: syntax error, unexpected integer "1", expecting variable or "&" or token "&" @1
ParseError: syntax error, unexpected token ";", expecting "," @1
ParseError: syntax error, unexpected integer "2", expecting "]" @1
CompileError: Multiple access type modifiers are not allowed @1
CompileError: Cannot use the final modifier on an abstract method @1
CompileError: Cannot use the final modifier on an anonymous class @1
CompileError: Cannot use the static modifier on a class constant @1
CompileError: __HALT_COMPILER() can only be used from the outermost scope @1
ParseError: syntax error, unexpected end of file, expecting variable or heredoc end or "${" or "{$" @2
ParseError: Invalid body indentation level (expecting an indentation level of at least 2) @2
ParseError: Invalid indentation - tabs and spaces cannot be mixed @2
ParseError: syntax error, unexpected identifier "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx..." @1
