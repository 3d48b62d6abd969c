--TEST--
array_column() reads rows of changing classes, as its caller sees them
--FILE--
<?php
class Open { public $id = 1; public $name = 'open'; }
class Swapped { public $name = 'swapped'; public $id = 2; }
class Hidden { public $id = 3; private $name = 'hidden'; static function names($rows) { return array_column($rows, 'name'); } }
class Magic { public $id = 4; public $name; function __construct() { unset($this->name); } function __isset($name) { return true; } function __get($name) { return "magic $name"; } }
class Hooked { public $id = 5; public $name { get => 'hooked'; } }
class Unset_ { public int $id; public string $name; }
$shared = 'shared';
$referring = new Open;
$referring->name = &$shared;
$lazy = new ReflectionClass('Open')->newLazyGhost(function ($object) { $object->name = 'lazy'; });
$rows = [new Open, new Swapped, new Swapped, ['id' => 6, 'name' => 'array', 7 => 'seven'], new Hidden, new Magic, new Hooked,
    new Unset_, (object)['id' => 8, 'name' => null, 7 => 'sieben', '' => 'empty'], new stdClass, 9, $referring, $lazy];
$rows[] = &$referring;
echo json_encode(Hidden::names($rows)), "\n";
foreach ([['name'], ['name', 'id'], [7], ['7', 'id'], ['']] as $arguments)
    echo json_encode(array_column($rows, ...$arguments)), "\n";
echo implode(' ', array_keys(array_column($rows, null, 'id'))), "\n";
--EXPECT--
["open","swapped","swapped","array","hidden","magic name","hooked",null,"shared","lazy","shared"]
["open","swapped","swapped","array","magic name","hooked",null,"shared","lazy","shared"]
{"1":"shared","2":"swapped","6":"array","4":"magic name","5":"hooked","8":null}
["seven","magic 7","sieben"]
{"6":"seven","4":"magic 7","8":"sieben"}
["magic ","empty"]
1 2 6 3 4 5 7 8 9 10
