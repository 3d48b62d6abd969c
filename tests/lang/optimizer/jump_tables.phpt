--TEST--
A jump table adds no warning of its own, and takes any kind of subject
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "($message)"; });
switch ($unset) { case 'a': case 'b': case 'c': break; default: echo " default\n"; }
$letter = 'b';
$alias = &$letter;
switch ($alias) { case 'a': break; case 'b': echo "b\n"; break; case 'c': }
echo match ('c') { 'a' => 1, 'b' => 2, 'c' => 3 }, match (strlen($alias)) { 0 => 'x', 1 => 'y', 2 => 'z' }, "\n";
--EXPECT--
(Undefined variable $unset)(Undefined variable $unset)(Undefined variable $unset) default
b
3y
