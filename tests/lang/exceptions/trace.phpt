--TEST--
a trace shows the arguments as they were, however it is first looked at
--FILE--
<?php
function fail($list, #[SensitiveParameter] $secret) { $e = new Exception; $list[] = 'later'; return $e; }
$make = fn() => fail([1], 'password');
$looks = [fn($e) => $e->getTrace(), fn($e) => ((array) $e)["\0Exception\0trace"],
    fn($e) => (new ReflectionProperty(Exception::class, 'trace'))->getValue($e)];
foreach ($looks as $look) { $call = $look($make())[0]; echo $call['function'], json_encode($call['args']), $call['args'][1]->getValue(), "\n"; }
function plain($n) { return new Exception; }
[$a, $b, $c] = [plain(1), plain(1), plain(2)];
var_dump($a == $b, $a == $c, unserialize(serialize(plain(3)))->getTrace()[0]['args']);
$closure = function () { return new Error; }; $e = $closure(); unset($closure);
echo substr($e->getTrace()[0]['function'], 0, 9), "\n";
--EXPECT--
fail[[1],{}]password
fail[[1],{}]password
fail[[1],{}]password
bool(true)
bool(false)
array(1) {
  [0]=>
  int(3)
}
{closure:
