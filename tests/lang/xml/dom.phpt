--TEST--
DOM builds, moves, queries and saves trees
--FILE--
<?php
$doc = new DOMDocument('1.0', 'UTF-8'); $root = $doc->appendChild($doc->createElementNS('urn:r', 'p:r'));
$a = $root->appendChild($doc->createElement('a', 'é')); $a->setAttributeNS('urn:n', 'n:k', '<&>'); $a->textContent .= '&';
$root->appendChild(new DOMElement('b', 'x')); $root->append('t', $doc->createComment('c'), 'u'); $root->insertBefore($a->cloneNode(true), $a);
$root->lastChild->appendData('vw'); $root->lastChild->splitText(1); $root->normalize(); echo $doc->saveXML();
foreach ($root->childNodes as $i => $node) echo "$i:$node->nodeName ";
$found = $doc->getElementsByTagName('a'); echo count($found); $root->removeChild($a); echo $found->length, $doc->saveXML($a), "\n";
$xpath = new DOMXPath($doc); $xpath->registerNamespace('p', 'urn:r'); var_dump($xpath->evaluate('count(/p:r/a)'), $xpath->query('//@*')[0]->value);
try { $root->firstChild->appendChild($root); } catch (DOMException $e) { echo $e->getCode(), $e->getMessage(), "\n"; }
$other = new DOMDocument(); $other->appendChild($other->adoptNode($a)); $a->appendChild($other->importNode($root, true));
unset($doc, $root, $xpath, $found, $node); echo $a->C14N(true), "\n", simplexml_import_dom($other)->getName(), "\n";
$other->loadXML('<x><y id="1"/></x>'); $other->formatOutput = true; $other->documentElement->firstChild->setIdAttribute('id', true);
echo $other->saveXML($other->documentElement), $other->getElementById('1')->getNodePath(), $a->ownerDocument->documentElement->tagName, "\n";
var_dump(@$other->schemaValidateSource('<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="x"/></schema>'));
$other->loadHTML('<p class=c>a<br>b', LIBXML_HTML_NOIMPLIED | LIBXML_HTML_NODEFDTD); echo $other->saveHTML(), $other->documentElement->className, "\n";
--EXPECT--
<?xml version="1.0" encoding="UTF-8"?>
<p:r xmlns:p="urn:r"><a xmlns:n="urn:n" n:k="&lt;&amp;&gt;">é&amp;</a><a xmlns:n="urn:n" n:k="&lt;&amp;&gt;">é&amp;</a><b>x</b>t<!--c-->uvw</p:r>
0:a 1:a 2:b 3:#text 4:#comment 5:#text 21<a xmlns:n="urn:n" n:k="&lt;&amp;&gt;">é&amp;</a>
float(1)
string(3) "<&>"
3Hierarchy Request Error
<a xmlns:n="urn:n" n:k="&lt;&amp;>">é&amp;<p:r xmlns:p="urn:r"><a n:k="&lt;&amp;>">é&amp;</a><b>x</b>tuvw</p:r></a>
a
<x>
  <y id="1"/>
</x>/x/ya
bool(true)
<p class="c">a<br>b</p>
c
