--TEST--
Arrays that are constant but for __DIR__
--FILE--
<?php
function show(array $array): void
{
    echo str_replace(__DIR__, 'DIR', json_encode($array, JSON_UNESCAPED_SLASHES)), "\n";
}

class Maps
{
    const FLAT = [__DIR__, 'plain', __DIR__ . '/a' . '/b', 7 => null, __DIR__ . '', 1.5, ['text'], true, 'last'];
    static $nested = ['a' => [1, [__DIR__ . '/deep'], 'x'], 'b' => ['y'], 'c' => [__DIR__ . '/c', 'z'], '5' => __DIR__];
}
show(Maps::FLAT);
Maps::$nested['c'][] = 'added';
show(Maps::$nested);
show((new ReflectionProperty('Maps', 'nested'))->getDefaultValue());

$other = 'other';
show(['same' => __DIR__ . '/first', 'b' => 'b', 'same' => 'second']);
show(['same' => 'first', 'b' => 'b', 'same' => __DIR__ . '/second']);
show([0 => 'first', 0 => 'again', __DIR__ . '/after']);
show([...['a', 'k' => 'b'], __DIR__ . '/c']);
show([__DIR__ . '/a', ...['b'], $other]);
show([[__DIR__ . '/a'], $other, [__DIR__ . "/$other"], 'x' . __DIR__, __DIR__ . 1]);
show([[__DIR__ . '/a'] + [1 => 'b'], [__DIR__ . '/c'][0], [print '', __DIR__]]);
show([__DIR__ . '/key' => __DIR__ . '/value']);
for ($i = 0; $i < 2; $i++) {
    $list = [__DIR__ . '/1', 2, 3, 4, 5, 6, 7, 8, 9];
    $list[0] .= '!';
    show([next($list), ...$list]);
}
--EXPECT--
{"0":"DIR","1":"plain","2":"DIR/a/b","7":null,"8":"DIR","9":1.5,"10":["text"],"11":true,"12":"last"}
{"a":[1,["DIR/deep"],"x"],"b":["y"],"c":["DIR/c","z","added"],"5":"DIR"}
{"a":[1,["DIR/deep"],"x"],"b":["y"],"c":["DIR/c","z"],"5":"DIR"}
{"same":"second","b":"b"}
{"same":"DIR/second","b":"b"}
["again","DIR/after"]
{"0":"a","k":"b","1":"DIR/c"}
["DIR/a","b","other"]
[["DIR/a"],"other",["DIR/other"],"xDIR","DIR1"]
[["DIR/a","b"],"DIR/c",[1,"DIR"]]
{"DIR/key":"DIR/value"}
[2,"DIR/1!",2,3,4,5,6,7,8,9]
[2,"DIR/1!",2,3,4,5,6,7,8,9]
