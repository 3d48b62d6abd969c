--TEST--
A static property that has become a reference keeps its type and its other names
--FILE--
<?php
class Stack {
    static array $items = [];
    static function turn(int $item) {
        self::$items[] = $item;
        self::$items[] = 0;
        return array_pop(self::$items) + end(Stack::$items);
    }
}
echo Stack::turn(1), Stack::turn(2), "\n";
$copy = Stack::$items;
$alias = &Stack::$items;
echo Stack::turn(3), ' ', implode(',', $copy), ' ', implode(',', $alias), "\n";
for ($turn = 0; $turn < 2; $turn++) {
    try { settype(Stack::$items, 'int'); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
12
3 1,2 1,2,3
Cannot assign int to reference held by property Stack::$items of type array
Cannot assign int to reference held by property Stack::$items of type array
