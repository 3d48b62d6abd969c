--TEST--
ArrayObject and its iterators share their elements
--FILE--
<?php
$object = new ArrayObject(['b' => 2, 'a' => 1], ArrayObject::ARRAY_AS_PROPS);
$object->list[] = 3;
$object['a']++;
foreach ($object as $key => &$value) {
    if ($key === 'b') {
        $object[] = 'appended';
        $value = 9;
    }
    echo $key, ' ';
}
unset($value);
$object->ksort(SORT_STRING);
echo serialize($object), "\n", $object->serialize(), "\n";
var_dump(unserialize(serialize($object)) == $object, isset($object->a), empty($object['none']), count($object));
$iterator = $object->getIterator();
$iterator->seek(2);
echo $iterator->key(), "\n";
try {
    $object->uasort(fn () => $object[] = 1);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
echo json_encode(iterator_to_array(new RecursiveIteratorIterator(new RecursiveArrayIterator([1, [2, [3]]])), false));
--EXPECT--
b a list 0 O:11:"ArrayObject":4:{i:0;i:2;i:1;a:4:{i:0;s:8:"appended";s:1:"a";i:2;s:1:"b";i:9;s:4:"list";a:1:{i:0;i:3;}}i:2;a:0:{}i:3;N;}
x:i:2;a:4:{i:0;s:8:"appended";s:1:"a";i:2;s:1:"b";i:9;s:4:"list";a:1:{i:0;i:3;}};m:a:0:{}
bool(true)
bool(true)
bool(true)
int(4)
b
Modification of ArrayObject during sorting is prohibited
[1,2,3]
