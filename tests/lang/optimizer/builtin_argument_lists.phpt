--TEST--
Built-ins take unpacked, named and forwarded arguments, and ints for floats
--FILE--
<?php
function attempt(Closure $call) {
    try { var_dump($call()); } catch (Error $error) { echo get_class($error), ': ', $error->getMessage(), "\n"; }
}
$text = 'ab';
$list = [&$text, 4];
attempt(fn() => max(...[3, 9, 4]));
attempt(fn() => str_pad(...$list));
attempt(fn() => str_pad(length: 3, string: 'a'));
attempt(fn() => str_pad('a', 3, pad_type: STR_PAD_LEFT));
attempt(fn() => str_pad(length: 3));
attempt(fn() => str_pad(...['a', '3']));
attempt(fn() => str_repeat(...['a', -1]));
attempt(fn() => strlen(...['a', 'b']));
attempt(fn() => call_user_func_array('strrev', [$text . 'c']));
attempt(fn() => call_user_func_array([new ArrayObject([1, 2]), 'count'], []));
attempt(function () use ($text) { return call_user_func_array('compact', ['text']); });
attempt(fn() => (fn() => call_user_func('func_get_args'))(1, 2));
attempt(fn() => call_user_func(strrev('tcapmoc'), 'text'));
attempt(fn() => fmod(7, 2));
attempt(fn() => fmod(7, '2'));
attempt(fn() => fmod([], 2));
$numbers = [7, 2];
attempt(fn() => fmod(...$numbers));
var_dump($numbers, $text);
--EXPECT--
int(9)
string(4) "ab  "
string(3) "a  "
string(3) "  a"
ArgumentCountError: str_pad(): Argument #1 ($string) not passed
string(3) "a  "
ValueError: str_repeat(): Argument #2 ($times) must be greater than or equal to 0
ArgumentCountError: strlen() expects exactly 1 argument, 2 given
string(3) "cba"
int(2)
array(1) {
  ["text"]=>
  string(2) "ab"
}
array(2) {
  [0]=>
  int(1)
  [1]=>
  int(2)
}
Error: Cannot call compact() dynamically
float(1)
float(1)
TypeError: fmod(): Argument #1 ($num1) must be of type float, array given
float(1)
array(2) {
  [0]=>
  int(7)
  [1]=>
  int(2)
}
string(2) "ab"
