--TEST--
XMLWriter refuses to end an element that is not open, and goes on declaring namespaces
--FILE--
<?php
$writer = XMLWriter::toMemory();
var_dump($writer->endElement(), $writer->fullEndElement());
$writer->startElementNs('p', 'outer', 'urn:p');
$writer->writeElementNs('q', 'inner', 'urn:q', 'text');
var_dump($writer->endElement(), $writer->endElement());
$writer->startElement('open');
$writer->endDocument();
var_dump($writer->endElement());
$writer->writeElementNs('r', 'last', 'urn:r');
echo $writer->outputMemory();
--EXPECT--
bool(false)
bool(false)
bool(true)
bool(false)
bool(false)
<p:outer xmlns:p="urn:p"><q:inner xmlns:q="urn:q">text</q:inner></p:outer><open/>
<r:last xmlns:r="urn:r"/>
