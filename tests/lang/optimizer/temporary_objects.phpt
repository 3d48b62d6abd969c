--TEST--
A write to an object that a call gave keeps it alive while PHP code runs
--FILE--
<?php
class Node
{
    public $value = 0;
    public static $only;
    public function __set($name, $value) { self::$only = null; echo "set $name\n"; $this->value = $value; }
    public function __destruct() { echo "gone with $this->value\n"; }
}
function held() { return Node::$only ??= new Node; }
function fresh() { return new Node; }
set_error_handler(function ($level, $message) { Node::$only = null; echo "$message\n"; });
for ($turn = 1; $turn < 3; $turn++) {
    held()->value = $turn;
    held()->value += 10;
    held()->missing = 5;
    held()->value += "3 apples";
    fresh()->value = 9;
    echo "--\n";
}
--EXPECT--
set missing
gone with 5
A non-numeric value encountered
gone with 3
gone with 9
--
set missing
gone with 5
A non-numeric value encountered
gone with 3
gone with 9
--
