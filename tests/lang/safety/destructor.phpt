--TEST--
a destructor or __toString() may free what is being written
--FILE--
<?php
class Eraser { function __destruct() { $GLOBALS['a'] = null; } }
class Text { function __toString() { $GLOBALS['a'] = null; return 't'; } }
$a = [[new Eraser]]; $a[0][0] = str_repeat('x', 2); var_dump($a);
$a = [new Eraser, 2]; unset($a[0]); var_dump($a);
$a = [str_repeat('x', 2)]; echo $a[0] . new Text; var_dump($a);
--EXPECT--
NULL
NULL
xxtNULL
