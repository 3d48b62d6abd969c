--TEST--
[] on SplObjectStorage does what its methods do, or a subclass's
--FILE--
<?php
class Doubling extends SplObjectStorage {
    function offsetGet($object): mixed { return 2 * parent::offsetGet($object); }
}
class ByClass extends SplObjectStorage {
    function getHash(object $object): string { return $object::class; }
}
foreach ([new SplObjectStorage, new Doubling, new ByClass] as $storage) {
    [$member, $empty, $stranger] = [new stdClass, new ArrayObject, new stdClass];
    try {
        $storage[$member] = 4;
        $storage[$empty] = 0;
        echo json_encode([$storage[$member], isset($storage[$empty]), empty($storage[$empty]), isset($storage[$stranger]), $storage[$stranger] ?? 'none']), "\n";
        echo $storage[$stranger], "\n";
        $storage[1] = 1;
    } catch (Throwable $e) {
        echo $e->getMessage(), "\n";
    }
}
--EXPECT--
[4,true,true,false,"none"]
Object not found
[8,true,true,false,"none"]
Object not found
[4,true,true,true,4]
4
SplObjectStorage::offsetSet(): Argument #1 ($object) must be of type object, int given
