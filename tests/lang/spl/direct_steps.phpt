--TEST--
foreach and iterator_to_array() over lists and ArrayObjects that change on the way
--FILE--
<?php
foreach ([new SplQueue, new SplStack] as $list) {
    foreach (range('a', 'd') as $letter)
        $list[] = $letter;
    echo json_encode(iterator_to_array($list)), iterator_count($list), ' ';
    $list->setIteratorMode($list->getIteratorMode() | SplDoublyLinkedList::IT_MODE_DELETE);
    foreach ($list as $key => $letter)
        echo "$key$letter ";
    echo count($list), "\n";
}
$object = new ArrayObject(['a' => 1, 'b' => 2, 'c' => 3]);
foreach ($object as $key => $number) {
    echo "$key$number ";
    if ($key === 'a') {
        unset($object['b']);
        $object['d'] = 4;
    }
}
echo "\n";
function numbered() { yield 0 => 'a'; yield 1 => 'b'; yield 1 => 'c'; yield 3 => 'd'; yield 4 => 'e'; yield 2 => 'f'; yield 5 => 'g'; }
echo json_encode(iterator_to_array(numbered())), "\n";
--EXPECT--
["a","b","c","d"]4 0a 0b 0c 0d 0
{"3":"d","2":"c","1":"b","0":"a"}4 3d 2c 1b 0a 0
a1 c3 d4 
{"0":"a","1":"c","3":"d","4":"e","2":"f","5":"g"}
