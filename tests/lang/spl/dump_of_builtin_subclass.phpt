--TEST--
var_dump() shows no uninitialized properties where a built-in class lists its own
--FILE--
<?php
class Row extends SplFixedArray { public int $missing; public $present = 1; }
class Zone extends DateTimeZone { public int $missing; }
var_dump(new Row(1));
var_dump(new Zone('UTC'));
foreach ([new ZipArchive, new DOMText('a'), new DOMDocument] as $object) {
    ob_start();
    var_dump($object);
    var_dump(str_contains(ob_get_clean(), 'uninitialized'));
}
--EXPECT--
object(Row)#1 (2) {
  [0]=>
  NULL
  ["present"]=>
  int(1)
}
object(Zone)#1 (2) {
  ["timezone_type"]=>
  int(3)
  ["timezone"]=>
  string(3) "UTC"
}
bool(false)
bool(false)
bool(false)
