--TEST--
Constants and deprecated properties that dumpers still read
--INI--
error_reporting=22527
--FILE--
<?php
$document = new DOMDocument('1.0', 'UTF-8');
echo json_encode([$document->actualEncoding, $document->config, DOM_PHP_ERR, XML_LOCAL_NAMESPACE, XML_ATTRIBUTE_CDATA, XML_ATTRIBUTE_ENTITY, XML_ATTRIBUTE_NOTATION]);
--EXPECT--
["UTF-8",null,0,18,1,6,10]