--TEST--
An unpacked array's names reach their parameters, and one that cannot is refused before any is passed
--FILE--
<?php
function show($a, $b = 'B', $c = 'C', $d = 'D', $e = 'E', $f = 'F', $g = 'G') { $a .= '!'; return json_encode(func_get_args()); }
function rest($a, $b = 2, ...$more) { return json_encode([$a, $b, $more]); }
function attempt($call) { try { echo $call(), "\n"; } catch (Error $e) { echo get_class($e), ': ', $e->getMessage(), "\n"; } }
class Loud { function __construct(public int $id = 0, public $tag = null) {} function __destruct() { echo "gone$this->id "; } }

$text = str_repeat('t', 2);
$row = json_decode('{"g":7,"a":"x","c":3}', true);
$bound = ['a' => &$text];
attempt(fn() => show(...$row) . json_encode($row));
attempt(fn() => show(...$bound) . $text);
attempt(fn() => show('p', ...['d' => $text, 'b' => [$text]]));
attempt(fn() => show(...[1, 2], ...['e' => 5]));
attempt(fn() => show(...['b' => 2], ...['a' => 1]));
attempt(fn() => show(...[1, 'c' => 3]));
attempt(fn() => rest(...['b' => 1, 'z' => 3, 'a' => 2]));
attempt(fn() => json_encode(new Loud(...['tag' => new Loud(1), 'id' => '2'])));
attempt(fn() => str_pad(...['length' => 4, 'string' => $text, 'pad_type' => STR_PAD_LEFT]));
attempt(fn() => show(...['b' => 2]));
attempt(fn() => show(...['a' => 1, 2]));
attempt(fn() => show(1, ...['b' => 2, 'a' => 3]));
attempt(fn() => show(...['b' => 2], ...['b' => 3]));
attempt(fn() => show(...['a' => $text, 'nothing' => 1]));

$names = array_map(fn($i) => "p$i", range(1, 40));
$wide = eval('return fn($' . implode(' = 0, $', $names) . ' = 0) => array_sum(func_get_args());');
foreach ([1, 32, 33, 40] as $count) {
    echo $wide(...array_fill_keys(array_slice(array_reverse($names), 0, $count), 1)), ' ';
}
echo $wide(p40: 1, p1: 2), "\n";
--EXPECT--
["x!","B",3,"D","E","F",7]{"g":7,"a":"x","c":3}
["tt!"]tt
["p!",["tt"],"C","tt"]
["1!",2,"C","D",5]
["1!",2]
["1!","B",3]
[2,1,{"z":3}]
gone2 gone1 {"id":2,"tag":{"id":1,"tag":null}}
  tt
ArgumentCountError: show(): Argument #1 ($a) not passed
Error: Cannot use positional argument after named argument during unpacking
Error: Named parameter $a overwrites previous argument
Error: Named parameter $b overwrites previous argument
Error: Unknown named parameter $nothing
1 32 33 40 3
