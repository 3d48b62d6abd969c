--TEST--
A query knows nothing of the prefixes, document or failure of the one before
--FILE--
<?php
libxml_use_internal_errors(true);
$first = new DOMDocument;
$first->loadXML('<a xmlns:p="urn:p"><p:b/><p:b/></a>');
$second = new DOMDocument;
$second->loadXML('<c><d/></c>');
$named = new DOMXPath($first);
$named->registerNamespace('q', 'urn:p');
$plain = new DOMXPath($second);
var_dump($named->evaluate('count(//q:b[position() < last()]) + count(//p:b)'));
var_dump($plain->query('//q:b'), $plain->query('//p:b'), $plain->query('//d['), $plain->evaluate('name(/*)'));
--EXPECT--
float(3)
bool(false)
bool(false)
bool(false)
string(1) "c"
