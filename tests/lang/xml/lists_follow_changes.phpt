--TEST--
Live lists agree with a fresh walk after each kind of change
--FILE--
<?php
function members(DOMNode $node, bool $deep): array {
    $found = [];
    for ($child = $node->firstChild; $child; $child = $child->nextSibling) {
        if (!$deep || $child->nodeName === 'a') $found[] = $child;
        if ($deep) array_push($found, ...members($child, true));
    }
    return $found;
}

mt_srand(1);
$document = new DOMDocument;
$document->loadXML('<r><a i="1">x</a>y<a/><b><a/></b></r>');
$root = $document->documentElement;
$lists = [$root->childNodes, $root->getElementsByTagName('a')];
$attributes = $root->attributes;
$changes = [
    fn($node) => $node->appendChild($document->createElement('a')),
    fn($node) => $node->insertBefore($document->createTextNode('t'), $node->firstChild),
    fn($node) => $node->firstChild && $node->removeChild($node->firstChild),
    fn($node) => $node === $root || $node->textContent = 'z',
    fn($node) => $node === $root || $root->appendChild($node->cloneNode()),
    fn($node) => $node->setAttribute('i' . mt_rand(0, 3), 'v'),
    fn($node) => $node->removeAttribute('i' . mt_rand(0, 3)),
    fn($node) => $node->normalize(),
];
$wrong = 0;
for ($turn = 0; $turn < 600; $turn++) {
    $elements = members($root, true);
    $changes[mt_rand(0, 7)](mt_rand(0, 1) && $elements ? $elements[array_rand($elements)] : $root);
    foreach ($lists as $deep => $list) {
        $expected = members($root, $deep);
        $position = mt_rand(0, count($expected));
        $wrong += $list->length !== count($expected) || $list->item($position) !== ($expected[$position] ?? null);
    }
    $wrong += $attributes->length !== count(array_filter(['i0', 'i1', 'i2', 'i3'], $root->hasAttribute(...)));
    $elements = $expected = null;
}
var_dump($wrong);
--EXPECT--
int(0)
