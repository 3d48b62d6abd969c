--TEST--
A disabled function does not exist, and a script may declare its own
--INI--
disable_functions=strlen, strrev
--FILE--
<?php
var_dump(function_exists('strlen'), function_exists('strtolower'));
function strrev($text)
{
    return "mine: $text";
}
echo strrev('abc'), "\n";
try {
    strlen('abc');
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
bool(false)
bool(true)
mine: abc
Call to undefined function strlen()
