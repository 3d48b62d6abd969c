--TEST--
A stdClass's properties are read, tested and written alike however it came by them
--FILE--
<?php
function use_up($record)
{
    $before = clone $record;
    $listed = (array) $record;
    $record->count++;
    $record->name .= "!";
    $record->added = $record->count;
    $record->{7} = "seven";
    echo json_encode([$record, $before, $listed, isset($record->none), isset($record->nothing), empty($record->name),
        $record->none ?? "default", $record->{7}]), "\n";
    try { echo $record->{"\0hidden"}; } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
$fields = ["count" => 1, "name" => "a", "nothing" => null];
use_up((object) $fields);
use_up(json_decode(json_encode($fields)));
use_up(unserialize(serialize((object) $fields)));
use_up((object) ($fields + ["\0hidden" => 1]));
echo json_encode($fields), "\n";
$lazy = (new ReflectionClass("stdClass"))->newLazyGhost(function () { echo "never\n"; });
var_dump(isset($lazy->count), $lazy->count = 1, $lazy->count);
--EXPECT--
[{"count":2,"name":"a!","nothing":null,"added":2,"7":"seven"},{"count":1,"name":"a","nothing":null},{"count":1,"name":"a","nothing":null},false,false,false,"default","seven"]
Cannot access property starting with "\0"
[{"count":2,"name":"a!","nothing":null,"added":2,"7":"seven"},{"count":1,"name":"a","nothing":null},{"count":1,"name":"a","nothing":null},false,false,false,"default","seven"]
Cannot access property starting with "\0"
[{"count":2,"name":"a!","nothing":null,"added":2,"7":"seven"},{"count":1,"name":"a","nothing":null},{"count":1,"name":"a","nothing":null},false,false,false,"default","seven"]
Cannot access property starting with "\0"
[{"count":2,"name":"a!","nothing":null,"added":2,"7":"seven"},{"count":1,"name":"a","nothing":null},{"count":1,"name":"a","nothing":null,"\u0000hidden":1},false,false,false,"default","seven"]
Cannot access property starting with "\0"
{"count":1,"name":"a","nothing":null}
bool(false)
int(1)
int(1)
