--TEST--
Computed properties can be read, tested and dumped, and refuse changes
--INI--
error_reporting=22527
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<a b="c"><d/><e/></a>');
$root = $document->documentElement;
foreach ([[$root->childNodes, 'length'], [$root->attributes, 'length'], [$root, 'nodeName'], [XMLReader::fromString('<a/>'), 'depth']] as [$object, $name]) {
    echo json_encode([$object->$name, isset($object->$name), empty($object->$name)]), "\n";
    try { $object->$name = 5; } catch (Error $error) { echo $error->getMessage(), "\n"; }
    try { unset($object->$name); } catch (Error $error) { echo $error->getMessage(), "\n"; }
    $reference = &$object->$name;
    $reference = 7;
    $object->own[] = $object->$name;
    echo json_encode($object), "\n";
}
print_r($root->childNodes);
--EXPECT--
[2,true,false]
Cannot modify readonly property DOMNodeList::$length
Cannot unset DOMNodeList::$length
{"own":[2]}
[1,true,false]
Cannot modify readonly property DOMNamedNodeMap::$length
Cannot unset DOMNamedNodeMap::$length
{"own":[1]}
["a",true,false]
Cannot modify readonly property DOMElement::$nodeName
Cannot unset DOMElement::$nodeName
{"own":["a"]}
[0,true,true]
Cannot modify readonly property XMLReader::$depth
Cannot unset XMLReader::$depth
{"own":[0]}
DOMNodeList Object
(
    [length] => 2
)
