--TEST--
offsetUnset() rewinds an SplObjectStorage, and unset() does so only through an override
--FILE--
<?php
class Overriding extends SplObjectStorage { function offsetUnset($object): void { parent::offsetUnset($object); } }
$members = array_map(fn($number) => (object) ['number' => $number], range(0, 4));
foreach (['SplObjectStorage', 'Overriding'] as $class) {
    foreach ([true, false] as $calls) {
        $storage = new $class;
        foreach ($members as $member) $storage[$member] = true;
        $turn = 0;
        foreach ($storage as $index => $member) {
            echo "$index:$member->number ";
            if (++$turn != 3) continue;
            if ($calls) $storage->offsetUnset($members[3]); else unset($storage[$members[3]]);
        }
        echo "\n";
    }
}
try { unset($storage['text']); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
0:0 1:1 2:2 1:1 2:2 3:4 
0:0 1:1 2:2 3:4 
0:0 1:1 2:2 1:1 2:2 3:4 
0:0 1:1 2:2 1:1 2:2 3:4 
SplObjectStorage::offsetUnset(): Argument #1 ($object) must be of type object, string given
