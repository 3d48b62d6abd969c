--TEST--
The root of an HTML document is written as an element, not as a document
--FILE--
<?php
$document = new DOMDocument;
$document->loadHTML('<p>&eacute;</p>');
echo simplexml_import_dom($document)->asXML(), "\n";
$document->loadXML('<p/>');
echo simplexml_import_dom($document)->asXML();
--EXPECT--
<html><body><p>é</p></body></html>
<?xml version="1.0"?>
<p/>
