--TEST--
SPL's lists, heaps, fixed arrays and object storages
--FILE--
<?php
$stack = new SplStack();
$stack[] = 1;
$stack->push(2);
$stack->add(1, 3);
$queue = new SplPriorityQueue();
foreach (str_split('abcdefg') as $position => $letter) {
    $queue->insert($letter, $position % 3);
}
$heap = new SplMinHeap();
array_map($heap->insert(...), [4, 1, 3]);
$fixed = SplFixedArray::fromArray([2 => 'c', 0 => 'a']);
$fixed->setSize(4);
$storage = new SplObjectStorage();
$storage[$stack] = 'stack';
$storage[$fixed] = 'fixed';
unset($storage[$stack]);
foreach ([$stack, $queue, $heap, $fixed, $storage] as $structure) {
    $copy = unserialize(serialize(clone $structure));
    echo serialize($structure), "\n", count($copy), json_encode(iterator_to_array($copy)), count($copy), "\n";
}
$both = new MultipleIterator(MultipleIterator::MIT_NEED_ANY | MultipleIterator::MIT_KEYS_ASSOC);
$both->attachIterator($heap, 'heap');
$both->attachIterator(new ArrayIterator(['x']), 'letters');
foreach ($both as $keys => $values) {
    echo json_encode([$keys, $values]), "\n";
}
--EXPECT--
O:8:"SplStack":3:{i:0;i:6;i:1;a:3:{i:0;i:3;i:1;i:1;i:2;i:2;}i:2;a:0:{}}
3{"2":2,"1":1,"0":3}3
O:16:"SplPriorityQueue":2:{i:0;a:0:{}i:1;a:2:{s:5:"flags";i:1;s:13:"heap_elements";a:7:{i:0;a:2:{s:4:"data";s:1:"c";s:8:"priority";i:2;}i:1;a:2:{s:4:"data";s:1:"e";s:8:"priority";i:1;}i:2;a:2:{s:4:"data";s:1:"f";s:8:"priority";i:2;}i:3;a:2:{s:4:"data";s:1:"d";s:8:"priority";i:0;}i:4;a:2:{s:4:"data";s:1:"a";s:8:"priority";i:0;}i:5;a:2:{s:4:"data";s:1:"b";s:8:"priority";i:1;}i:6;a:2:{s:4:"data";s:1:"g";s:8:"priority";i:0;}}}}
7{"6":"c","5":"f","4":"e","3":"b","2":"d","1":"a","0":"g"}0
O:10:"SplMinHeap":2:{i:0;a:0:{}i:1;a:2:{s:5:"flags";i:0;s:13:"heap_elements";a:3:{i:0;i:1;i:1;i:4;i:2;i:3;}}}
3{"2":1,"1":3,"0":4}0
O:13:"SplFixedArray":4:{i:0;s:1:"a";i:1;N;i:2;s:1:"c";i:3;N;}
4["a",null,"c",null]4
O:16:"SplObjectStorage":2:{i:0;a:2:{i:0;O:13:"SplFixedArray":4:{i:0;s:1:"a";i:1;N;i:2;s:1:"c";i:3;N;}i:1;s:5:"fixed";}i:1;a:0:{}}
1[["a",null,"c",null]]1
[{"heap":2,"letters":0},{"heap":1,"letters":"x"}]
[{"heap":1,"letters":null},{"heap":3,"letters":null}]
[{"heap":0,"letters":null},{"heap":4,"letters":null}]
