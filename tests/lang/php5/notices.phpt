--TEST--
What is undefined is a notice, and what is empty becomes what is needed
--INI--
phtml.dialect=php5
error_reporting=-1
--FILE--
<?php
$a = array();
echo WORD, $nothing, $a['k'], $a[1], $nothing_more->p, $a[0][0], strlen(null), "\n";
$text = ''; $text[] = 1; $null->p->q = 2; $false = false; $false->r = 3;
$number = 5; $number[] = 1; $number->p = 1;
echo json_encode(array($text, $null, $false, $number)), "\n";
define('Loose', 'found', true);
echo LOOSE, constant('loose'), defined('LoOsE');
--EXPECTF--
Notice: Use of undefined constant WORD - assumed 'WORD' in %s on line 3
WORD
Notice: Undefined variable: nothing in %s on line 3

Notice: Undefined index: k in %s on line 3

Notice: Undefined offset: 1 in %s on line 3

Notice: Undefined variable: nothing_more in %s on line 3

Notice: Trying to get property of non-object in %s on line 3

Notice: Undefined offset: 0 in %s on line 3
0

Warning: Creating default object from empty value in %s on line 4

Warning: Creating default object from empty value in %s on line 4

Warning: Cannot use a scalar value as an array in %s on line 5

Warning: Attempt to assign property of non-object in %s on line 5
[[1],{"p":{"q":2}},{"r":3},5]
foundfound1
