--TEST--
SimpleXML reads, writes and queries, and a removed node stays usable
--FILE--
<?php
$xml = simplexml_load_string('<r xmlns:n="urn:n" a="1.5"><i>x</i><i>y</i><n:j k="v"/></r>');
$xml->new->deep = 'a&b'; $xml->i[] = 'z'; $xml->i[0]['id'] = 3; $xml->addChild('n:more', 'm', 'urn:n'); $xml->i[1] .= '!';
$kept = $xml->i[1]; unset($xml->i[1]); echo $xml->asXML(), json_encode($xml), "\n";
var_dump($xml['a'] * 2, count($xml->i), isset($xml->none), (string) $xml->xpath('//n:j/@k')[0], $xml->children('n', true)->getName());
libxml_use_internal_errors(true); var_dump(simplexml_load_string('<a><b></a>'), libxml_get_errors()[0]->code);
--EXPECT--
<?xml version="1.0"?>
<r xmlns:n="urn:n" a="1.5"><i id="3">x</i><n:j k="v"/><new><deep>a&amp;b</deep></new><i>z</i><n:more>m</n:more></r>
{"@attributes":{"a":"1.5"},"i":["x","z"],"new":{"deep":"a&b"}}
float(3)
int(2)
bool(false)
string(1) "v"
string(1) "j"
bool(false)
int(76)
