--TEST--
Only classes without interfaces and traits, whose parent is known, are declared ahead of their statements
--FILE--
<?php
foreach (['Plain', 'Child', 'TooEarly', 'Counted', 'Printable', 'Suit', 'Mixed1'] as $name)
    echo $name, ': ', var_export(class_exists($name), true), "\n";
class TooEarly extends Plain {}
class Plain {}
class Child extends Plain {}
class Counted implements Countable { function count(): int { return 0; } }
class Printable { function __toString() { return ''; } }
enum Suit {}
trait Mixin {}
class Mixed1 { use Mixin; }
var_dump(class_exists('TooEarly'), new Printable instanceof Stringable);
--EXPECT--
Plain: true
Child: true
TooEarly: false
Counted: false
Printable: false
Suit: false
Mixed1: false
bool(true)
bool(true)
