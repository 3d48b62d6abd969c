--TEST--
A document that loadXML() reads lies in the working directory
--FILE--
<?php
$document = new DOMDocument;
var_dump($document->documentURI);
chdir('/usr');
$document->loadXML('<a/>');
var_dump($document->documentURI, $document->documentElement->baseURI);
chdir('/');
$document->loadXML('<a/>');
var_dump($document->documentURI);
$document->loadHTML('<p>');
var_dump($document->documentURI, dom_import_simplexml(simplexml_load_string('<a/>'))->ownerDocument->documentURI);

$folder = sys_get_temp_dir() . '/été ' . getmypid();
mkdir($folder);
chdir($folder);
file_put_contents('part.xml', '<part/>');
$document->loadXML('<a xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="part.xml"/></a>');
chdir('/');
$document->xinclude();
echo $document->documentElement->firstChild->nodeName, "\n";
unlink("$folder/part.xml");
rmdir($folder);

libxml_use_internal_errors(true);
$document->loadXML('<a>');
var_dump(libxml_get_errors()[0]->file);
--EXPECT--
NULL
string(5) "/usr/"
string(5) "/usr/"
string(1) "/"
NULL
NULL
part
string(0) ""
