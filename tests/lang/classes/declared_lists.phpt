--TEST--
The lists of declared classes, interfaces and traits, with aliases
--FILE--
<?php
$before = [get_declared_classes(), get_declared_interfaces(), get_declared_traits()];
class_exists('NotYet\Thing');
eval('namespace NotYet; class Thing {} interface Shape {} trait Habit {} enum Suit {}');
class_alias(NotYet\Thing::class, 'Other\Name');
class_alias(NotYet\Shape::class, 'Outline');
foreach ([get_declared_classes(), get_declared_interfaces(), get_declared_traits()] as $kind => $names)
    echo implode(' ', array_slice($names, count($before[$kind]))), "\n";
var_dump(in_array('ArrayObject', $before[0], true), in_array('Countable', $before[1], true));
--EXPECT--
NotYet\Thing NotYet\Suit other\name
NotYet\Shape outline
NotYet\Habit
bool(true)
bool(true)
