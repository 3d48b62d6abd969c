--TEST--
Named arguments reach their positions in any order, past defaults, and from generators
--FILE--
<?php
function show($a, $b = 'B', $c = [1], $d = PHP_INT_SIZE, $e = 5, $f = 6, $g = 7, $h = 8) { return json_encode([func_num_args(), func_get_args()]); }
function rest($a, $b = 2, ...$more) { return json_encode([$a, $b, $more]); }
function attempt($call) { try { echo $call(), "\n"; } catch (Error $e) { echo get_class($e), ': ', preg_replace('/ in \S+ on line \d+/', '', $e->getMessage()), "\n"; } }
function say($text) { echo "($text)"; return $text; }
class Point { function __construct(public int $x = 0, public int $y = 0, public ?string $tag = null) {} }
function generate($text) { yield show(h: $text, a: 1); yield rest(1, z: 3, b: 4); yield rest(z: 3, a: 4); yield str_pad(length: 4, string: $text, pad_type: STR_PAD_LEFT); }
$text = str_repeat('t', 2);
attempt(fn() => show(1, c: $text));
attempt(fn() => show(h: $text, d: 0, a: [$text]));
attempt(fn() => show(...[1, 2], e: 0));
attempt(fn() => show(...['c' => 1], a: 0));
attempt(fn() => rest(b: 1, z: $text, a: 2));
attempt(fn() => json_encode(new Point(tag: $text, y: '3')));
attempt(fn() => htmlspecialchars('&amp;<', double_encode: false));
attempt(fn() => implode(' ', iterator_to_array(generate($text))));
attempt(fn() => show(b: 1));
attempt(fn() => rest(b: 1, z: 2));
attempt(fn() => str_pad(length: 3));
attempt(fn() => array_keys([1], strict: true));
attempt(fn() => show(1, a: say('first'), b: say('second')));
attempt(fn() => show(c: say('first'), nothing: say('second'), a: say('third')));
attempt(fn() => show(1, 2, ...[3], c: 4));
attempt(fn() => call_user_func_array('show', [1, 3 => 'sparse']));
attempt(fn() => call_user_func('show', 1, d: 4));
attempt(fn() => max(...[1, 5], ...[3]));
--EXPECT--
[3,[1,"B","tt"]]
[8,[["tt"],"B",[1],0,5,6,7,"tt"]]
[5,[1,2,[1],8,0]]
[3,[0,"B",1]]
[2,1,{"z":"tt"}]
{"x":0,"y":3,"tag":"tt"}
&amp;&lt;
[8,[1,"B",[1],8,5,6,7,"tt"]] [1,4,{"z":3}] [4,2,{"z":3}]   tt
ArgumentCountError: show(): Argument #1 ($a) not passed
ArgumentCountError: rest(): Argument #1 ($a) not passed
ArgumentCountError: str_pad(): Argument #1 ($string) not passed
ArgumentCountError: array_keys(): Argument #2 ($filter_value) must be passed explicitly, because the default value is not known
(first)Error: Named parameter $a overwrites previous argument
(first)(second)Error: Unknown named parameter $nothing
Error: Named parameter $c overwrites previous argument
[2,[1,"sparse"]]
[4,[1,"B",[1],4]]
5
