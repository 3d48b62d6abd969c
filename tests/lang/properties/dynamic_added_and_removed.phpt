--TEST--
Dynamic properties are added and removed alike when the code is warm
--FILE--
<?php
#[AllowDynamicProperties]
class Base { private $hidden = 'private'; public $declared = 1; protected $guarded = 2; static $shared = 3; }
class Child extends Base {}
#[AllowDynamicProperties]
class Magic { public $declared; function __set($name, $value) { echo addslashes("__set($name)"), "\n"; } }
class Noisy { function __construct(private $throws) {} function __destruct() { echo "destroyed\n"; if ($this->throws) throw new Exception('thrown'); } }

function put($object, $name) { $object->$name = 'new'; return $object; }
function drop($object, $name) { unset($object->$name); return $object; }

set_error_handler(function ($level, $message) { echo $message, "\n"; });
foreach ([new Base, new Child, new Magic] as $object) {
    foreach (['extra', 'extra', 'declared', 'hidden', 'guarded', 'shared', "\0odd"] as $name) {
        try { put($object, $name); } catch (Error $error) { echo $error->getMessage(), "\n"; }
    }
    echo json_encode($object), "\n";
}

$fields = ['a' => 1, 'b' => 2, 7 => 3];
$record = (object) $fields;
foreach (['a', 'a', '7', 'missing'] as $name) echo json_encode(drop($record, $name)), "\n";
echo json_encode($fields), "\n";

$record = (object) ['first' => 1, 'second' => 2, 'third' => 3];
foreach ($record as $name => $value) { echo $name, "\n"; unset($record->second); }

foreach ([false, true] as $throws) {
    $record->held = new Noisy($throws);
    try { unset($record->held); } catch (Exception $exception) { echo $exception->getMessage(), "\n"; }
    var_dump(isset($record->held));
}

/* The destructor frees the object that the property was taken from. */
$owner = new stdClass;
$owner->last = new class { function __destruct() { $GLOBALS['owner'] = null; } };
unset($owner->last);
var_dump($owner);
--EXPECT--
Cannot access private property Base::$hidden
Cannot access protected property Base::$guarded
Accessing static property Base::$shared as non static
Cannot access property starting with "\0"
{"declared":"new","extra":"new","shared":"new"}
Cannot access protected property Child::$guarded
Accessing static property Child::$shared as non static
Cannot access property starting with "\0"
{"declared":"new","extra":"new","hidden":"new","shared":"new"}
__set(extra)
__set(extra)
__set(hidden)
__set(guarded)
__set(shared)
__set(\0odd)
{"declared":"new"}
{"b":2,"7":3}
{"b":2,"7":3}
{"b":2}
{"b":2}
{"a":1,"b":2,"7":3}
first
third
destroyed
bool(false)
destroyed
thrown
bool(false)
NULL
