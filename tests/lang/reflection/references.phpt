--TEST--
Elements that share a reference have the same id
--FILE--
<?php
$shared = 1; $other = 1;
$array = [&$shared, &$shared, &$other, 1];
$id = fn($key) => ReflectionReference::fromArrayElement($array, $key)?->getId();
var_dump($id(0) === $id(1), $id(0) === $id(2), $id(3));
--EXPECT--
bool(true)
bool(false)
NULL
