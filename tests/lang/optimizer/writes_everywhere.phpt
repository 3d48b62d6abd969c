--TEST--
A write does to any kind of variable, element or property what it does to a local
--FILE--
<?php
#[AllowDynamicProperties]
class Holder
{
    public $plain;
    public mixed $typed;
    public static $shared;
    public function itself() { return $this; }
}
class Noisy
{
    public $inner;
    public function __destruct() { echo "~"; }
}
function text($text) { return substr("-$text", 1); }

$places = [
    ['', '$x'],
    ['$alias = &$x;', '$x'],
    ['$list = [];', '$list["key"]'],
    ['$list = [7 => 0, 3 => 0];', '$list[7000]'],
    ['$list = ["key" => 0]; $alias = &$list["key"];', '$list["key"]'],
    ['$list = []; $name = "ke";', '$list[$name . "y"]'],
    ['$object = new Holder;', '$object->plain'],
    ['$object = new Holder; $alias = &$object->plain;', '$object->plain'],
    ['$object = new Holder;', '$object->typed'],
    ['$object = new Holder;', '$object->added'],
    ['$object = new Holder;', '$object->itself()->plain'],
    ['$object = new Holder; $name = "plain";', '$object->$name'],
    ['$object = new Holder; $name = "pla";', '$object->{$name . "in"}'],
    ['$object = new stdClass;', '$object->field'],
    ['$object = json_decode(\'{"field": 0}\');', '$object->field'],
    ['$object = new stdClass; $name = "fie";', '$object->{$name . "ld"}'],
    ['', 'Holder::$shared'],
    ['$object = new Holder;', '$object::$shared'],
    ['', '$GLOBALS["everywhere"]'],
    ['$_SESSION = [];', '$_SESSION["key"]'],
    ['$name = "unnamed";', '$$name'],
];
$writes = [
    ['5', '$r = X++'], ['5', '$r = --X'], ['1.5', '$r = X++'], ['null', 'X++'], ['PHP_INT_MAX', 'X++'],
    ['5', '$r = (X += 2)'], ['5', 'X += 0.5'], ['null', 'X += 3'], ['5', 'X += text("12")'], ['5', 'X -= $five > 2'],
    ['5', 'X *= null'], ['5', 'X /= 2'], ['6', '$r = (X /= 2)'], ['7', 'X %= $five'], ['2', 'X **= 10'],
    ['1', 'X <<= text("3")'], ['12', 'X |= 3'], ['text("12")', 'X |= text("3")'], ['text("12")', 'X += 1'],
    ['text("a")', 'X .= text("bc")'], ['text("a")', 'X .= $five'], ['text("a")', '$r = (X .= "b")'], ['text("ab")', 'X .= X'],
    ['text("abc")', 'X[1] = "z"'], ['text("old")', '$r = X = text("new")'], ['new Noisy', '$r = X = 1'],
    ['new Noisy', 'X->inner = 3; $r = X->inner'], ['new Noisy', 'X = new Noisy; X = null'],
    ['[1, text("b")]', 'X += [7, 8, text("c")]'], ['[1]', 'X += [new Noisy]'], ['[1]', 'X += $list ?? []; X = 0'],
    ['[1]', 'X[] = 2; $r = array_pop(X)'], ['["a" => 1, "b" => 2]', 'foreach (X as $key => &$each) $each = $key'],
    ['text("a")', 'X = &$five; $five++'], ['text("a")', '$r = &X; $r .= "b"; unset($r); $r = 0'],
    ['[1]', 'X[] = &$five; X["k"] = &$five; X[0] = &$five; $five++'], ['null', 'X[]["k"] = 1; $last = &X[]; $last = 2'],
    ['1', '$r = [&X, "k" => &X]; X++; $r = json_encode($r)'],
];
foreach ($writes as [$initial, $write]) {
    $outcomes = [];
    foreach ($places as [$setup, $place]) {
        $body = str_replace('X', $place, "$write; echo json_encode([\$r, X], JSON_PRESERVE_ZERO_FRACTION); X = null;");
        $run = eval("return function (\$five) { $setup \$r = null; $place = $initial; $body };");
        for ($turn = 0; $turn < 3; $turn++) {
            ob_start();
            $run(5);
            $outcomes[ob_get_clean()][] = $place;
        }
    }
    echo "$initial; $write: ", count($outcomes) == 1 ? key($outcomes) : json_encode($outcomes), "\n";
}
--EXPECT--
5; $r = X++: [5,6]
5; $r = --X: [4,4]
1.5; $r = X++: [1.5,2.5]
null; X++: [null,1]
PHP_INT_MAX; X++: [null,9.223372036854776e+18]
5; $r = (X += 2): [7,7]
5; X += 0.5: [null,5.5]
null; X += 3: [null,3]
5; X += text("12"): [null,17]
5; X -= $five > 2: [null,4]
5; X *= null: [null,0]
5; X /= 2: [null,2.5]
6; $r = (X /= 2): [3,3]
7; X %= $five: [null,2]
2; X **= 10: [null,1024]
1; X <<= text("3"): [null,8]
12; X |= 3: [null,15]
text("12"); X |= text("3"): [null,"32"]
text("12"); X += 1: [null,13]
text("a"); X .= text("bc"): [null,"abc"]
text("a"); X .= $five: [null,"a5"]
text("a"); $r = (X .= "b"): ["ab","ab"]
text("ab"); X .= X: [null,"abab"]
text("abc"); X[1] = "z": [null,"azc"]
text("old"); $r = X = text("new"): ["new","new"]
new Noisy; $r = X = 1: ~[1,1]
new Noisy; X->inner = 3; $r = X->inner: [3,{"inner":3}]~
new Noisy; X = new Noisy; X = null: ~~[null,null]
[1, text("b")]; X += [7, 8, text("c")]: [null,[1,"b","c"]]
[1]; X += [new Noisy]: ~[null,[1]]
[1]; X += $list ?? []; X = 0: [null,0]
[1]; X[] = 2; $r = array_pop(X): [2,[1]]
["a" => 1, "b" => 2]; foreach (X as $key => &$each) $each = $key: [null,{"a":"a","b":"b"}]
text("a"); X = &$five; $five++: [null,6]
text("a"); $r = &X; $r .= "b"; unset($r); $r = 0: [0,"ab"]
[1]; X[] = &$five; X["k"] = &$five; X[0] = &$five; $five++: [null,{"0":6,"1":6,"k":6}]
null; X[]["k"] = 1; $last = &X[]; $last = 2: [null,[{"k":1},2]]
1; $r = [&X, "k" => &X]; X++; $r = json_encode($r): ["{\"0\":2,\"k\":2}",2]
