--TEST--
No parser loads an external entity unless it is asked to
--FILE--
<?php
$xml = '<!DOCTYPE r [<!ENTITY e SYSTEM "data:,secret">]><r>&e;</r>';
var_dump((string) simplexml_load_string($xml), (string) simplexml_load_string($xml, options: LIBXML_NOENT));
xml_parse_into_struct(xml_parser_create(), $xml, $values); echo json_encode($values), "\n";
libxml_set_external_entity_loader(fn() => fopen('data:,chosen', 'r')); var_dump((string) simplexml_load_string($xml, options: LIBXML_NOENT));
--EXPECT--
string(0) ""
string(6) "secret"
[{"tag":"R","type":"complete","level":1}]
string(6) "chosen"
