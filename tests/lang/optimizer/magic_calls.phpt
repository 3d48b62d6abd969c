--TEST--
A call of a missing method hands __call() its name and a list
--FILE--
<?php
class Noisy { function __destruct() { echo "gone\n"; } }
class Magic {
    function __call($name, $arguments) { $local = $name === 'fail' ? throw new Exception($name) : func_num_args(); return static::class . " $name " . count($arguments) . " $local"; }
    static function __callStatic($name, $arguments) { return static::class . "::$name " . json_encode($arguments); }
    private function hidden() {}
    function relay() { return self::missing(1); }
}
class Child extends Magic {}
$magic = new Child;
$name = str_repeat('n', 3);
$shared = 1;
$alias = &$shared;
echo $magic->none(), "\n", $magic->hidden($name), "\n", $magic->$name(1, 2, 3), "\n", $magic->relay(), "\n";
echo Child::make($alias, [$name]), "\n", [$magic, $name](), "\n", 'Child::named'(1), "\n";
echo (new Magic)->temporary(new Noisy), "\n";
try { $magic->fail(new Noisy, 2); } catch (Exception $e) { echo $e->getTrace()[0]['function'], ' ', count($e->getTrace()), "\n"; }
unset($e);
echo "end\n";
--EXPECT--
Child none 0 2
Child hidden 1 2
Child nnn 3 2
Child missing 1 2
Child::make [1,["nnn"]]
Child nnn 0 2
Child::named [1]
gone
Magic temporary 1 2
__call 1
gone
end
