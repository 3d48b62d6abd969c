--TEST--
Assignments give their value, and go through a property or element that is a reference
--FILE--
<?php
class Stack {
    public array $items = [];
    public int $size = 0;
    public ?float $ratio = null;
    public $cache = [];
    function push($item) { $this->items[] = $item; return $this->size = count($this->items); }
    function pop() { return array_pop($this->items); }
    function remember($key) { return $this->cache[$key] ??= "made $key"; }
}
for ($turn = 0; $turn < 2; $turn++) {
    $stack = new Stack;
    echo $stack->push('a'), $stack->pop(), $stack->push('b'), $stack->push('c'), $stack->pop(), ' ';
    $copy = clone $stack;
    $before = $stack->items;
    $stack->push('d');
    echo json_encode([$before, $copy->items, $stack->items, $stack->remember('k'), $stack->remember('k')]), ' ';
    var_dump($stack->ratio = $turn);
    $row = ['size' => &$stack->size];
    $text = '12';
    $row['size'] = $text;
    var_dump($stack->size, $row['size'] = $text);
    try { $row['size'] = 'many'; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
    $stack->cache = &$stack->size;
    try { $stack->cache = []; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
1a12c [["b"],["b"],["b","d"],"made k","made k"] float(0)
int(12)
int(12)
Cannot assign string to reference held by property Stack::$size of type int
Cannot assign array to reference held by property Stack::$size of type int
1a12c [["b"],["b"],["b","d"],"made k","made k"] float(1)
int(12)
int(12)
Cannot assign string to reference held by property Stack::$size of type int
Cannot assign array to reference held by property Stack::$size of type int
