--TEST--
A string may hold a text of more than ten million bytes
--FILE--
<?php
$document = new DOMDocument;
var_dump($document->loadXML('<a>' . str_repeat('QUJD', 3000000) . '</a>'), strlen($document->textContent));
--EXPECT--
bool(true)
int(12000000)
