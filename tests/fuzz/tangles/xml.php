<?php
// Nodes that move between documents, seen through DOM, SimpleXML and XPath at once.

class Element extends DOMElement {
    function __destruct() { meddle(); }
}

const MARKUP = '<!DOCTYPE r [<!ENTITY e "x<i/>y"><!NOTATION n SYSTEM "n"><!ATTLIST a d CDATA "v" id ID #IMPLIED>]>'
    . '<r xmlns:p="u:u" k="1"><a id="i" p:q="&amp;">t&e;<b xmlns="u:w">u<c/></b>v</a><!--c--><?p i?><p:a><![CDATA[z]]></p:a></r>';
const WORDS = ['a', 'b', 'p:a', 'u:u', 'i', 'id', 'xmlns', 'xmlns:p', 'p:q', '*', '', 'e', '&e;', '<a>x</a>t', 'afterend'];
const PATHS = ['..', '/text()', '//node()', '//@*', '//namespace::*', 'ancestor::node()', '//*[php:function("visit", .)]'];
const LINKS = ['firstChild', 'lastChild', 'documentElement', 'parentNode', 'nextSibling', 'childNodes', 'attributes',
    'ownerDocument', 'doctype', 'entities', 'notations', 'ownerElement', 'a', 'b'];
const TOUCHES_FILES = '/^(save|load|loadHTMLFile|saveHTMLFile|C14NFile|.*alidate.*|xinclude|asXML|saveXML|__destruct)$/';

function new_document() {
    $document = new DOMDocument;
    if (!mt_rand(0, 2)) $document->registerNodeClass(DOMElement::class, Element::class);
    mt_rand(0, 3) ? $document->loadXML(MARKUP) : $document->loadHTML('<p id=i>a<b>c</b>d');
    return $document;
}

function place() { return pick(['node', 'other node']); }
function node() { return thing(place(), new_document(...)); }
function document() { return ($node = node()) instanceof DOMDocument ? $node : $node->ownerDocument; }
function word() { return mt_rand(0, 9) ? pick(WORDS) : new Mortal; }
function visit() { return meddle() ?? pick([node(), true]); }

function found($result) {
    if (is_array($result)) $result = pick($result);
    if (is_object($result)) keep(place(), $result);
}

function argument(ReflectionParameter $parameter) {
    return match (pick(explode('|', ltrim((string) $parameter->getType(), '?')))) {
        'int' => $parameter->name === 'options' ? 0 : mt_rand(0, 3),
        'bool' => (bool) mt_rand(0, 1),
        'string' => word(),
        'array', 'null' => null,
        '' => pick([node(), node(), word()]),
        default => node(),
    };
}

function call_any_method(object $node) {
    $method = new ReflectionMethod($node, pick(preg_grep(TOUCHES_FILES, get_class_methods($node), PREG_GREP_INVERT)));
    $count = mt_rand($method->getNumberOfRequiredParameters(), $method->getNumberOfParameters());
    return $node->{$method->name}(...array_map(argument(...), array_slice($method->getParameters(), 0, $count)));
}

function search() {
    $xpath = new DOMXPath(document());
    $xpath->registerNamespace('php', 'http://php.net/xpath');
    $xpath->registerPhpFunctions('visit');
    return $xpath->query(pick(PATHS), pick([node(), null]));
}

return [
    ...array_fill(0, 5, fn() => found(node()->{pick(LINKS)})),
    ...array_fill(0, 5, fn() => found(call_any_method(node()))),
    fn() => node()->{pick(['nodeValue', 'textContent', 'value', 'data', 'prefix', 'id', 'a'])} = word(),
    fn() => node()->{pick(['appendChild', 'removeChild', 'before', 'replaceWith', 'setAttributeNode'])}(node()),
    fn() => found(document()->{pick(['adoptNode', 'importNode', 'appendChild'])}(node())),
    fn() => found(document()->{pick(['createElement', 'createTextNode', 'createAttribute', 'createEntityReference'])}(word())),
    fn() => found(clone node()),
    fn() => found(search()),
    fn() => found(pick(['simplexml_import_dom', 'dom_import_simplexml'])(node())),
    fn() => found(simplexml_import_dom(node())->xpath(pick(PATHS))),
    fn() => found(node()[pick([0, 1, word()])]),
    fn() => node()[pick([0, 1, word()])] = pick([node(), word()]),
    fn() => [print_r(node(), true), document()->saveXML(), document()->saveHTML(node())],
    fn() => document()->loadXML(MARKUP),
    function () { $node = node(); unset($node->a, $node[pick([0, word()])]); },
    function () { foreach (node() as $item) if (found($item) ?? meddle() ?? is_tired()) break; },
];
