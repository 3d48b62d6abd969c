--TEST--
The default handler gets start tags and references as they were written
--FILE--
<?php
function attempt(callable $action) {
    try { echo json_encode($action()), "\n"; } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}

foreach ([xml_parser_create(), xml_parser_create_ns()] as $parser) {
    xml_set_default_handler($parser, function ($parser, $text) { echo "[$text]"; });
    xml_parse($parser, '<root first="&lt;" ', false);
    xml_parse($parser, "second='2'>a&amp;b<empty/><!--note--></root>", true);
    echo "\n";
}
$parser = xml_parser_create();
xml_set_external_entity_ref_handler($parser, fn ($parser, ...$arguments) => print json_encode($arguments) . "\n");
xml_parse($parser, '<!DOCTYPE r [<!ENTITY far SYSTEM "far.xml">]><r>&far;</r>', true);
attempt(fn () => xml_parser_set_option($parser, XML_OPTION_CASE_FOLDING, []));
@xml_set_object($parser, new stdClass);
attempt(fn () => @xml_set_default_handler($parser, 'missing'));
--EXPECTF--
[<root first="&lt;" second='2'>][a][&amp;][b][<empty>][</empty>][<!--note-->][</root>]
[<root first="&lt;" second='2'>][a][&amp;][b][<empty>][</empty>][<!--note-->][</root>]
["far","","far.xml",false]

Warning: xml_parser_set_option(): Argument #3 ($value) must be of type string|int|bool, array given in %s on line %d
true
ValueError: xml_set_default_handler(): Argument #2 ($handler) method stdClass::missing() does not exist
