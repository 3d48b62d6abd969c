--TEST--
Inserting into a node that can have no children returns false
--FILE--
<?php
$document = new DOMDocument;
$leaves = [
    $document->createTextNode('text'),
    $document->createComment('comment'),
    $document->createCDATASection('data'),
    $document->createProcessingInstruction('target', 'data'),
];
foreach ($leaves as $leaf) {
    $element = $document->createElement('a');
    echo $leaf->nodeName, ' ', json_encode([
        $leaf->appendChild($element),
        $leaf->insertBefore($element),
        $leaf->replaceChild($element, $document->createElement('b')),
        $element->parentNode,
    ]), "\n";
}
--EXPECT--
#text [false,false,false,null]
#comment [false,false,false,null]
#cdata-section [false,false,false,null]
target [false,false,false,null]
