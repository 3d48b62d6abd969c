--TEST--
An element of an ArrayObject or a WeakMap can be bound to a variable
--FILE--
<?php
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

$number = 1;
$key = new stdClass;
$array = new ArrayObject($original = ['old' => 0]);
$map = new WeakMap;
$map[$key] = 0;

$array['old'] = &$number;
$array['new'] = &$number;
$map[$key] = &$number;
$number++;
attempt(fn() => [$array->getArrayCopy(), $map[$key], $original]);

attempt(fn() => $array[[]] = &$number);
attempt(fn() => $array[[]] ?? 'default');
@attempt(function () use ($array) { unset($array[[]][0]); });
--EXPECT--
[{"old":2,"new":2},2,{"old":0}]
TypeError: Cannot access offset of type array on ArrayObject
TypeError: Cannot access offset of type array in isset or empty
TypeError: Cannot unset offset of type array on ArrayObject
