--TEST--
Bad patterns, bad UTF-8 and the limits
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
foreach (['', 'abc', '/a', '(a', '/a/e'] as $pattern) {
    preg_match($pattern, '');
}
var_dump(preg_match('/a/u', "\xff"), preg_last_error_msg());
var_dump(preg_match('/a/u', 'é', offset: 1), preg_last_error_msg());
ini_set('pcre.jit', '0');
ini_set('pcre.backtrack_limit', '100');
var_dump(preg_replace('/(?:\D+|<\d+>)*[!?]/', '', 'foobar foobar foobar'), preg_last_error_msg());
--EXPECT--
preg_match(): Empty regular expression
preg_match(): Delimiter must not be alphanumeric, backslash, or NUL byte
preg_match(): No ending delimiter '/' found
preg_match(): No ending matching delimiter ')' found
preg_match(): Unknown modifier 'e'
bool(false)
string(56) "Malformed UTF-8 characters, possibly incorrectly encoded"
bool(false)
string(74) "The offset did not correspond to the beginning of a valid UTF-8 code point"
NULL
string(25) "Backtrack limit exhausted"
