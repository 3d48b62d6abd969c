--TEST--
A document whose entities stand for many times its size is refused, whatever the options
--FILE--
<?php
function chain(string $mark, int $length): string
{
    $kind = $mark == '&' ? '' : '% ';
    $declarations = "<!ENTITY {$kind}e0 'x'>";
    for ($level = 1; $level <= $length; $level++)
        $declarations .= "<!ENTITY {$kind}e$level '" . str_repeat("{$mark}e" . $level - 1 . ';', 3) . "'>";
    return $declarations;
}

$long = "<!ENTITY e '" . str_repeat('x', 100_000) . "'>";
$deep = "<!ENTITY d0 '&e;'>";
for ($level = 1; $level <= 100; $level++)
    $deep .= "<!ENTITY d$level '&d" . $level - 1 . ";'>";
$documents = [
    'few' => '<!DOCTYPE r [' . chain('&', 2) . "$long]><r>&e2;&e;&amp;</r>",
    'nested' => '<!DOCTYPE r [' . chain('&', 30) . ']><r>&e30;</r>',
    'far down' => "<!DOCTYPE r [$long$deep]><r>" . str_repeat('&d100;', 1000) . '</r>',
    'after a section' => "<!DOCTYPE r [$long<!ENTITY c '<![CDATA[&#38;]]>&e;'>]><r>" . str_repeat('&c;', 1000) . '</r>',
    'in an attribute' => '<!DOCTYPE r [' . chain('&', 30) . ']><r a="&e30;"/>',
    'repeated' => "<!DOCTYPE r [$long]><r>" . str_repeat('&e;', 50_000) . '</r>',
    'parameters' => '<!DOCTYPE r SYSTEM "dtd"><r/>',
];
libxml_use_internal_errors(true);
libxml_set_external_entity_loader(fn() => fopen('data:;base64,' . base64_encode(chain('%', 30)), 'r'));
foreach ($documents as $name => $text) {
    foreach ([0, LIBXML_NOENT] as $option) {
        $root = simplexml_load_string($text, options: LIBXML_PARSEHUGE | LIBXML_DTDLOAD | $option);
        echo "$name: ", $root === false ? libxml_get_last_error()->message : strlen($root) . "\n";
    }
}
--EXPECT--
few: 100010
few: 100010
nested: Maximum entity amplification factor exceeded
nested: Maximum entity amplification factor exceeded
far down: Maximum entity amplification factor exceeded
far down: Maximum entity amplification factor exceeded
after a section: Maximum entity amplification factor exceeded
after a section: Maximum entity amplification factor exceeded
in an attribute: Maximum entity amplification factor exceeded
in an attribute: Maximum entity amplification factor exceeded
repeated: Maximum entity amplification factor exceeded
repeated: Maximum entity amplification factor exceeded
parameters: Maximum entity amplification factor exceeded
parameters: Maximum entity amplification factor exceeded
