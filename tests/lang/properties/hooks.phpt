--TEST--
hooks run for reads, writes, lists and traversals, but not inside themselves
--FILE--
<?php
class Person { public string $first = 'ada' { get => ucfirst($this->first); set => strtolower($value); }
    public string $greeting { get => "Hello $this->first"; } public $plain = [];
}
class Loud extends Person { public $plain { set { parent::$plain::set(value: [$value]); } } }
$p = new Loud; $p->first = 'GRACE'; $p->plain = 1;
echo json_encode($p), json_encode((array) $p), "\n";
foreach ($p as $name => $value) echo $name, ' ', json_encode($value), "\n";
foreach ([fn() => $p->greeting = '', fn() => $p->plain[] = 1, function () use ($p) { unset($p->first); }] as $attempt)
    try { $attempt(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
{"first":"Grace","greeting":"Hello Grace","plain":[1]}{"first":"grace","plain":[1]}
first "Grace"
greeting "Hello Grace"
plain [1]
Property Loud::$greeting is read-only
Indirect modification of Loud::$plain is not allowed
Cannot unset hooked property Loud::$first
