--TEST--
var_dump(), print_r() and var_export() show every kind of value, and stop at cycles
--FILE--
<?php
enum Suit: string { case Hearts = 'h'; }
class Base { private $secret = 1; protected $shared = [1.0, -0.0]; public int $later; public $name = "it's"; }
$object = new Base;
$shared = 5;
$values = [null, true, PHP_INT_MIN, 0.1 + 0.2, "a\\b", 'key' => [&$shared, Suit::Hearts], $object, (object) ['a' => []]];
var_dump($values);
print_r($values);
var_export($values);
echo "\n", var_export("a\0b", true), "\n";
$object->name = $object;
var_dump($object);
$loop = [1];
$loop[] = &$loop;
var_dump($loop);
print_r($loop);
--EXPECT--
array(8) {
  [0]=>
  NULL
  [1]=>
  bool(true)
  [2]=>
  int(-9223372036854775808)
  [3]=>
  float(0.30000000000000004)
  [4]=>
  string(3) "a\b"
  ["key"]=>
  array(2) {
    [0]=>
    &int(5)
    [1]=>
    enum(Suit::Hearts)
  }
  [5]=>
  object(Base)#1 (3) {
    ["secret":"Base":private]=>
    int(1)
    ["shared":protected]=>
    array(2) {
      [0]=>
      float(1)
      [1]=>
      float(-0)
    }
    ["later"]=>
    uninitialized(int)
    ["name"]=>
    string(4) "it's"
  }
  [6]=>
  object(stdClass)#3 (1) {
    ["a"]=>
    array(0) {
    }
  }
}
Array
(
    [0] => 
    [1] => 1
    [2] => -9223372036854775808
    [3] => 0.3
    [4] => a\b
    [key] => Array
        (
            [0] => 5
            [1] => Suit Enum:string
                (
                    [name] => Hearts
                    [value] => h
                )

        )

    [5] => Base Object
        (
            [secret:Base:private] => 1
            [shared:protected] => Array
                (
                    [0] => 1
                    [1] => -0
                )

            [name] => it's
        )

    [6] => stdClass Object
        (
            [a] => Array
                (
                )

        )

)
array (
  0 => NULL,
  1 => true,
  2 => -9223372036854775807-1,
  3 => 0.30000000000000004,
  4 => 'a\\b',
  'key' => 
  array (
    0 => 5,
    1 => 
    \Suit::Hearts,
  ),
  5 => 
  \Base::__set_state(array(
     'secret' => 1,
     'shared' => 
    array (
      0 => 1.0,
      1 => -0.0,
    ),
     'name' => 'it\'s',
  )),
  6 => 
  (object) array(
     'a' => 
    array (
    ),
  ),
)
'a' . "\0" . 'b'
object(Base)#1 (3) {
  ["secret":"Base":private]=>
  int(1)
  ["shared":protected]=>
  array(2) {
    [0]=>
    float(1)
    [1]=>
    float(-0)
  }
  ["later"]=>
  uninitialized(int)
  ["name"]=>
  *RECURSION*
}
array(2) {
  [0]=>
  int(1)
  [1]=>
  *RECURSION*
}
Array
(
    [0] => 1
    [1] => Array
 *RECURSION*
)
