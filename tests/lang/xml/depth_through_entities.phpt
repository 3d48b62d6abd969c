--TEST--
A document cannot pass the limit on depth through entities that each keep to the parser's
--FILE--
<?php
$declarations = '<!ENTITY e0 "x">';
for ($level = 1; $level <= 10; $level++)
    $declarations .= "<!ENTITY e$level '" . str_repeat('<a>', 240) . '&e' . $level - 1 . ';' . str_repeat('</a>', 240) . "'>";
var_dump(new DOMDocument()->loadXML("<!DOCTYPE r [$declarations]><r>&e10;</r>", LIBXML_NOENT));
--EXPECTF--
Warning: DOMDocument::loadXML(): %A
bool(false)
