--TEST--
foreach over an ArrayIterator moves the iterator itself, and sees changes to it
--FILE--
<?php
$iterator = new ArrayIterator(['a' => 1, 'b' => 2, 'c' => 3, 'd' => 4, 'e' => 5]);
foreach ($iterator as $key => $value) {
    echo "$key=$value/", $iterator->key(), ' ';
    if ($key === 'a') {
        $iterator['b'] = 20;
        unset($iterator['c']);
    } elseif ($key === 'd') {
        $iterator->next();
        $iterator[] = 6;
    }
}
var_dump($iterator->valid());
echo json_encode(iterator_to_array($iterator)), iterator_count($iterator), "\n";
--EXPECT--
a=1/a b=20/b d=4/d 0=6/0 bool(false)
{"a":1,"b":20,"d":4,"e":5,"0":6}5
