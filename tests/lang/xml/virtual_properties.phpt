--TEST--
DOM's and XMLReader's properties are virtual, and Reflection reaches them
--FILE--
<?php
class Tagged extends DOMElement { public string $tagName = 'stored'; public $own = 1; }
foreach ([DOMElement::class, Tagged::class] as $class) {
    $document = new DOMDocument;
    $document->loadXML('<a id="q">text</a>');
    $document->registerNodeClass(DOMElement::class, $class);
    $element = $document->documentElement;
    echo json_encode([$element->tagName, get_object_vars($element), get_class_vars($class), $element]), "\n";
    $property = new ReflectionProperty($class, 'nodeValue');
    echo $property, $property->getSettableType(), ' ', $property->getRawValue($element), ' ';
    $property->setRawValue($element, 'other');
    echo $element->textContent, "\n";
}
var_dump(new ReflectionProperty(XMLReader::class, 'depth')->isVirtual());
var_dump(new ReflectionProperty(DOMNodeList::class, 'length')->isVirtual());
--EXPECT--
["a",[],[],{}]
Property [ public virtual ?string $nodeValue ]
?string text other
["a",{"tagName":"stored","own":1},{"tagName":"stored","own":1},{"tagName":"stored","own":1}]
Property [ public virtual ?string $nodeValue ]
?string text other
bool(true)
bool(true)
