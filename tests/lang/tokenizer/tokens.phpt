--TEST--
token_get_all() and PhpToken
--FILE--
<?php
$code = "a<?php /** b */ X::list(\"\$c[0] {\$d}\", <<<E\n f\n E) ?>\n<?php __halt_compiler(); <?php";
foreach ([0, TOKEN_PARSE] as $flags) {
    foreach (token_get_all($code, $flags) as $token) {
        echo is_array($token) ? token_name($token[0]) . json_encode($token[1]) . $token[2] : $token, "\n";
    }
}
class Word extends PhpToken {}
$token = Word::tokenize('<?php echo 1;')[1];
var_dump($token::class, $token->pos, $token->is([';', T_ECHO]), $token->isIgnorable(), $token->getTokenName(), "$token");
--EXPECT--
T_INLINE_HTML"a"1
T_OPEN_TAG"<?php "1
T_DOC_COMMENT"\/** b *\/"1
T_WHITESPACE" "1
T_STRING"X"1
T_DOUBLE_COLON"::"1
T_LIST"list"1
(
"
T_VARIABLE"$c"1
[
T_NUM_STRING"0"1
]
T_ENCAPSED_AND_WHITESPACE" "1
T_CURLY_OPEN"{"1
T_VARIABLE"$d"1
}
"
,
T_WHITESPACE" "1
T_START_HEREDOC"<<<E\n"1
T_ENCAPSED_AND_WHITESPACE" f\n"2
T_END_HEREDOC" E"3
)
T_WHITESPACE" "3
T_CLOSE_TAG"?>\n"3
T_OPEN_TAG"<?php "4
T_HALT_COMPILER"__halt_compiler"4
(
)
;
T_INLINE_HTML" <?php"4
T_INLINE_HTML"a"1
T_OPEN_TAG"<?php "1
T_DOC_COMMENT"\/** b *\/"1
T_WHITESPACE" "1
T_STRING"X"1
T_DOUBLE_COLON"::"1
T_STRING"list"1
(
"
T_VARIABLE"$c"1
[
T_NUM_STRING"0"1
]
T_ENCAPSED_AND_WHITESPACE" "1
T_CURLY_OPEN"{"1
T_VARIABLE"$d"1
}
"
,
T_WHITESPACE" "1
T_START_HEREDOC"<<<E\n"1
T_ENCAPSED_AND_WHITESPACE" f\n"2
T_END_HEREDOC" E"3
)
T_WHITESPACE" "3
T_CLOSE_TAG"?>\n"3
T_OPEN_TAG"<?php "4
T_HALT_COMPILER"__halt_compiler"4
(
)
;
T_INLINE_HTML" <?php"4
string(4) "Word"
int(6)
bool(true)
bool(false)
string(6) "T_ECHO"
string(4) "echo"
