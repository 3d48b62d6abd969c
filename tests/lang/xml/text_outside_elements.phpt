--TEST--
SimpleXML's xpath() leaves out a text that no element holds
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<root>inner</root>');
$document->appendChild($document->createTextNode('loose'));
foreach (simplexml_import_dom($document)->xpath('/text() | /root/text()') as $found)
    echo (clone $found)->getName(), "\n";
--EXPECT--
root
