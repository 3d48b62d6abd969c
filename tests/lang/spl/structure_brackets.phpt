--TEST--
Brackets on a built-in structure reach its own elements only, and go through overriding methods
--FILE--
<?php
function exercise($structure, $key)
{
    $structure[$key] = 'first';
    $copy = $structure instanceof ArrayIterator ? $structure : clone $structure;
    $listed = $structure instanceof ArrayObject ? $structure->getArrayCopy() : null;
    $structure[$key] = new class { public function __destruct() { echo 'freed '; } };
    $structure[$key] = '0';
    echo json_encode([$structure[$key], $copy[$key], $listed, isset($structure[$key]), empty($structure[$key]), $structure[$key] ?? 'none']);
    $structure[$key] = null;
    echo json_encode([$structure[$key], isset($structure[$key]), empty($structure[$key]), $structure[$key] ?? 'none']), "\n";
}

$member = new stdClass;
exercise(new SplFixedArray(2), 1);
exercise(new ArrayObject, 'name');
exercise(new ArrayObject, '7');
exercise(new ArrayIterator, 7);
exercise(new SplObjectStorage, $member);
exercise(new WeakMap, $member);
exercise(new class(2) extends SplFixedArray {
    public function offsetSet($index, mixed $value): void { echo 'set '; parent::offsetSet($index, $value); }
}, 0);
exercise(new class extends ArrayObject {
    public function offsetExists(mixed $key): bool { echo 'exists '; return false; }
}, 'name');
exercise(new class extends SplObjectStorage {
    public function offsetGet($object): mixed { return 'overridden'; }
}, $member);

function more()
{
    $shared = 1;
    $wrapper = new ArrayObject(['a' => &$shared, 'b' => 2]);
    $wrapper['a'] = 5;
    echo $shared, $wrapper['a'], (new ArrayObject([str_repeat('t', 3)]))[0], "\n";
    try {
        $wrapper->uasort(function () use ($wrapper) { $wrapper['b'] = 0; });
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
    $fixed = new SplFixedArray(1);
    foreach ([-1, 1] as $index) {
        try {
            $fixed[$index] = $fixed[0];
        } catch (OutOfBoundsException $error) {
            echo $error->getMessage(), "\n";
        }
    }
}
more();
--EXPECT--
freed ["0","first",null,true,true,"0"][null,false,true,"none"]
freed ["0","first",{"name":"first"},true,true,"0"][null,false,true,"none"]
freed ["0","first",{"7":"first"},true,true,"0"][null,false,true,"none"]
freed ["0","0",null,true,true,"0"][null,false,true,"none"]
freed ["0","first",null,true,true,"0"][null,true,true,"none"]
freed ["0","first",null,true,true,"0"][null,false,true,"none"]
set set set freed ["0","first",null,true,true,"0"]set [null,false,true,"none"]
freed exists exists exists ["0","first",{"name":"first"},false,true,"none"]exists exists exists [null,false,true,"none"]
freed ["overridden","overridden",null,true,false,"overridden"]["overridden",true,false,"overridden"]
15ttt
Modification of ArrayObject during sorting is prohibited
Index invalid or out of range
Index invalid or out of range
