--TEST--
XMLReader reads what XMLWriter wrote
--FILE--
<?php
$writer = XMLWriter::toMemory(); $writer->setIndent(true); $writer->startDocument('1.0', 'UTF-8'); $writer->startElementNs('n', 'r', 'urn:n');
xmlwriter_write_attribute($writer, 'a', '"&'); $writer->writeElement('i', '<'); $writer->writeElement('e'); $writer->endDocument();
echo $xml = $writer->outputMemory();
$reader = new XMLReader(); $reader->XML($xml);
while ($reader->read()) if ($reader->nodeType == XMLReader::ELEMENT) echo $reader->depth, $reader->name, $reader->getAttribute('a'), $reader->expand()->childNodes->length, ' ';
$reader = XMLReader::fromString($xml); $reader->read(); echo $reader->localName, "\n";
$writer = XMLWriter::toUri('php://output'); $writer->writeElement('last', 'x'); $writer->flush();
--EXPECT--
<?xml version="1.0" encoding="UTF-8"?>
<n:r a="&quot;&amp;" xmlns:n="urn:n">
 <i>&lt;</i>
 <e/>
</n:r>
0n:r"&5 1i1 1e0 r
<last>x</last>
