--TEST--
trees are walked in each order, and drawn
--FILE--
<?php
$tree = fn() => new RecursiveArrayIterator(['a' => ['b' => 1, 'c' => ['d' => 2]], 'e' => 3]);
foreach ([0, 1, 2] as $mode) {
    foreach ($walk = new RecursiveIteratorIterator($tree(), $mode) as $key => $value) echo $key, $walk->getDepth();
    echo "\n";
}
$walk = new class ($tree()) extends RecursiveIteratorIterator {
    function beginChildren(): void { echo '('; } function endChildren(): void { echo ')'; } };
foreach ($walk as $value) echo $value;
echo "\n", implode(array_keys(iterator_to_array(new RecursiveIteratorIterator(new ParentIterator($tree()), 1)))), "\n";
foreach (new RecursiveTreeIterator($tree(), 0) as $key => $line) echo $key, "\n";
--EXPECT--
b1d2e0
a0b1c1d2e0
b1d2c1a0e0
(1(2))3
ac
|-a
| |-b
| \-c
|   \-d
\-e
