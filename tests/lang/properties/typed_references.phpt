--TEST--
a reference keeps the types of the properties that hold it
--FILE--
<?php
class T { public int $int = 1; public ?int $maybe = null; public string $text = ''; public int|float $number = 0; }
$t = new T; $r = &$t->int; $r = '12'; $t->maybe = &$r; var_dump($r);
foreach ([function () use (&$r) { $r = null; }, function () use ($t, &$r) { $t->text = &$r; },
    function () use ($t, &$r) { $t->number = &$r; $r = '1.0'; }] as $attempt)
    try { $attempt(); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
$copy = clone $t; unset($t, $attempt, $e);
try { $r = 'x'; } catch (TypeError $e) { echo "still typed\n"; }
unset($copy); $r = 'x'; var_dump($r);
--EXPECT--
int(12)
Cannot assign null to reference held by property T::$int of type int
Reference with value of type int held by property T::$int of type int is not compatible with property T::$text of type string
Cannot assign string to reference held by property T::$int of type int and property T::$number of type int|float, as this would result in an inconsistent type conversion
still typed
string(1) "x"
