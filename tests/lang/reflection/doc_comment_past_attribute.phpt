--TEST--
A closure among an attribute's arguments does not take the declaration's doc comment
--FILE--
<?php
/** Outer. */
#[Check(/** Inner. */ static function () {})]
function checked() {}
$function = new ReflectionFunction('checked');
var_dump($function->getDocComment(), (new ReflectionFunction($function->getAttributes()[0]->getArguments()[0]))->getDocComment());
--EXPECT--
string(13) "/** Outer. */"
string(13) "/** Inner. */"
