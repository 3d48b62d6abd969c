--TEST--
An initializer may reset the other operand of a comparison, or replace the wrapper that it was reached through
--INI--
error_reporting=E_ALL & ~E_DEPRECATED
--FILE--
<?php
class Box
{
    public $content = 1;
}
$class = new ReflectionClass(Box::class);

$left = $class->newLazyProxy(fn () => new Box);
$class->initializeLazyObject($left);
$right = $class->newLazyGhost(function () use ($class, $left) {
    $class->resetAsLazyGhost($left, function ($box) { $box->content = 2; });
});
var_dump($left > $right);

$outer = new ArrayObject(new ArrayObject($class->newLazyGhost(function () use (&$outer) {
    $outer->exchangeArray(['content' => 'replaced']);
})));
var_dump($outer['content']);
--EXPECT--
bool(true)
string(8) "replaced"
