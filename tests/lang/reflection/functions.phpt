--TEST--
Functions, closures and their parameters
--FILE--
<?php
namespace App;
const STEP = 2;
function add(int $a, ?int $b = STEP, &...$rest): int { static $calls = 0; $calls++; return $a + $b; }
$add = new \ReflectionFunction('App\add');
var_dump($add->invoke(1), $add->invokeArgs(['b' => 5, 'a' => 1]), $add->getStaticVariables(), $add->getShortName());
foreach ($add->getParameters() as $parameter)
    echo $parameter, ' ', $parameter->isDefaultValueAvailable() ? $parameter->getDefaultValueConstantName() : '-', "\n";
$offset = 3;
$closure = new \ReflectionFunction(fn($x) => $x + $offset);
var_dump($closure->getClosureUsedVariables(), $closure->invoke(1), $closure->isAnonymous());
$invoke = new \ReflectionMethod($target = fn(int $y) => $y * 2, '__invoke');
var_dump($invoke->getParameters()[0]->name, $invoke->invoke($target, 4));
--EXPECT--
int(3)
int(6)
array(1) {
  ["calls"]=>
  int(2)
}
string(3) "add"
Parameter #0 [ <required> int $a ] -
Parameter #1 [ <optional> ?int $b = App\STEP ] App\STEP
Parameter #2 [ <optional> &...$rest ] -
array(1) {
  ["offset"]=>
  int(3)
}
int(4)
bool(true)
string(1) "y"
int(8)
