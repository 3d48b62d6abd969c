--TEST--
Positions past a single node, appending to an attribute, and exporting a list
--FILE--
<?php
$root = simplexml_load_string('<root a="1"><item>x</item><item>y</item></root>');
echo $root[1]->getName(), "\n";
var_dump(isset($root[1]), $root->item[2]);
try { $root['a'][] = 'v'; } catch (Error $e) { echo $e->getMessage(), "\n"; }
echo $root->asXML();
var_export($root->item);
--EXPECTF--
Warning: main(): Cannot add element root number 1 when only 0 such elements exist in %s on line %d
root
bool(false)
NULL
Cannot create duplicate attribute
<?xml version="1.0"?>
<root a="1"><item>x</item><item>y</item></root>
\SimpleXMLElement::__set_state(array(
   0 => 'x',
   1 => 'y',
))
