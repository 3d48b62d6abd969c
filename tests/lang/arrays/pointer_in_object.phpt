--TEST--
An object's pointer passes all its properties, by their own names
--FILE--
<?php
error_reporting(E_ALL & ~E_DEPRECATED);
class Mixture { public $open = 1; public int $unset; protected $guarded = 2; private $hidden = 3; }
$object = new Mixture;
$object->{'7'} = 4;
for (reset($object); key($object) !== null; next($object))
    echo json_encode([key($object), current($object)]), "\n";
--EXPECT--
["open",1]
["\u0000*\u0000guarded",2]
["\u0000Mixture\u0000hidden",3]
["7",4]
