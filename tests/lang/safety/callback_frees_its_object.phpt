--TEST--
A callback that clears the reference by which it was named stays alive for the built-in's other calls
--FILE--
<?php
class Worker
{
    public $mark = '!';
    function work($value) { $GLOBALS['target'] = null; return is_array($value) ? $this->mark : $value . $this->mark; }
    function __destruct() { echo "freed\n"; }
}
$target = new Worker;
echo implode(array_map([&$target, 'work'], [1, 2, 3])), "\n";
$target = new Worker;
echo preg_replace_callback('/\d/', [&$target, 'work'], '123'), "\n";
$target = function ($left, $right) { $GLOBALS['target'] = null; return $right <=> $left; };
$numbers = [1, 2, 3];
usort($numbers, [&$target, '__invoke']);
echo implode($numbers), "\n";
--EXPECT--
freed
1!2!3!
freed
!!!
321
