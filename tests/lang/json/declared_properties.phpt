--TEST--
json_encode() gives the public properties that are set, as they are when it reaches them
--FILE--
<?php
class Base { public $first = 1; protected $opened = 2; private $hidden = 3; public int $unset; public $last; }
class Record extends Base { public $opened = 'now'; public $hidden = 4; public private(set) array $list = [1]; }
class Meddler implements JsonSerializable {
    function __construct(private object $owner) {}
    function jsonSerialize(): mixed { $this->owner->first = null; $this->owner->last = 'changed'; return 'meddled'; }
}
class Nothing { private $hidden = 1; }
$record = new Record;
$alias = &$record->opened;
echo json_encode([new Base, $record, new Nothing, new Exception, (object) []]), "\n", json_encode(new Nothing, JSON_PRETTY_PRINT), "\n";
$record->first = [new Meddler($record), str_repeat('x', 3)];
echo json_encode($record), "\n";
$record->first = $record;
echo json_encode($record, JSON_PARTIAL_OUTPUT_ON_ERROR), json_last_error(), "\n";
var_dump(json_encode([new Base], depth: 1));
--EXPECT--
[{"first":1,"last":null},{"first":1,"opened":"now","last":null,"hidden":4,"list":[1]},{},{},{}]
{}
{"first":["meddled","xxx"],"opened":"now","last":"changed","hidden":4,"list":[1]}
{"first":null,"opened":"now","last":"changed","hidden":4,"list":[1]}6
bool(false)
