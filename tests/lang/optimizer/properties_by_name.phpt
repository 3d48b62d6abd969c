--TEST--
A property that a variable names keeps its visibility, type and hooks
--FILE--
<?php
class Record {
    public int $id = 0;
    public ?Record $next = null;
    public string $title = '' { set => strtoupper($value); }
    private $secret = 'secret';
    function __construct(public readonly int $fixed = 1) {}
    function copy($name, $value) { $this->$name = $value; return $this->$name; }
}
class Other { public $padding, $id = 'other', $secret = 'open'; }
function copy_outside($object, $name, $value) { $object->$name = $value; return isset($object->$name) ? $object->$name : 'unset'; }
for ($round = 0; $round < 2; $round++) {
    foreach ([['id', 5], ['id', '6'], ['id', 'x'], ['next', new Record], ['next', new Other], ['next', null], ['title', 'a'], ['secret', 1], ['fixed', 2]] as [$name, $value]) {
        foreach ([new Record()->copy(...), fn(...$both) => copy_outside(new Record, ...$both)] as $copy) {
            try { echo json_encode($copy($name, $value)), "\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
        }
    }
    echo copy_outside(new Other, 'id', 'x'), copy_outside(new Other, 'secret', 'y'), "\n";
}
--EXPECT--
5
5
6
6
Cannot assign string to property Record::$id of type int
Cannot assign string to property Record::$id of type int
{"id":0,"next":null,"title":"","fixed":1}
{"id":0,"next":null,"title":"","fixed":1}
Cannot assign Other to property Record::$next of type ?Record
Cannot assign Other to property Record::$next of type ?Record
null
"unset"
"A"
"A"
1
Cannot access private property Record::$secret
Cannot modify readonly property Record::$fixed
Cannot modify readonly property Record::$fixed
xy
5
5
6
6
Cannot assign string to property Record::$id of type int
Cannot assign string to property Record::$id of type int
{"id":0,"next":null,"title":"","fixed":1}
{"id":0,"next":null,"title":"","fixed":1}
Cannot assign Other to property Record::$next of type ?Record
Cannot assign Other to property Record::$next of type ?Record
null
"unset"
"A"
"A"
1
Cannot access private property Record::$secret
Cannot modify readonly property Record::$fixed
Cannot modify readonly property Record::$fixed
xy
