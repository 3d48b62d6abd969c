--TEST--
a proxy forwards to its real instance, and so does its clone
--FILE--
<?php
class Box { public $items = []; }
$class = new ReflectionClass(Box::class); $real = new Box;
$proxy = $class->newLazyProxy(function () use ($real) { echo "factory\n"; return $real; });
$proxy->items[] = 1; $copy = clone $proxy; $copy->items[] = 2;
echo json_encode([$real, $proxy, $copy]), serialize($copy), "\n";
var_dump($proxy == $real, $class->initializeLazyObject($proxy) === $real);
foreach ([fn() => 1, fn($self) => $self] as $factory)
    try { $class->newLazyProxy($factory)->items; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
factory
[{"items":[1]},{"items":[1]},{"items":[1,2]}]O:3:"Box":1:{s:5:"items";a:2:{i:0;i:1;i:1;i:2;}}
bool(true)
bool(true)
Lazy proxy factory must return an instance of a class compatible with Box, int returned
Lazy proxy factory must return a non-lazy object
