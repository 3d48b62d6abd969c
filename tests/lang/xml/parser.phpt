--TEST--
The event parser reports namespaces, entities and errors, a piece at a time
--FILE--
<?php
$parser = xml_parser_create_ns();
xml_set_element_handler($parser, function ($p, $name, $attributes) { echo "<$name", json_encode($attributes), '>'; }, function ($p, $name) { echo "</$name>"; });
xml_set_character_data_handler($parser, function ($p, $text) { echo $text; });
xml_set_processing_instruction_handler($parser, function ($p, $target, $data) { echo "[$target $data]"; });
foreach (str_split('<!DOCTYPE r [<!ENTITY e "v">]><r xmlns="u" k="&e;&amp;">&e;&lt;<?p d?><i/></r>', 7) as $piece) xml_parse($parser, $piece);
$parser = xml_parser_create(); var_dump(xml_parse_into_struct($parser, '<a x="1">t<b>u</b>v</c>', $values, $index));
echo json_encode([$values, $index]), xml_error_string(xml_get_error_code($parser)), "\n";
--EXPECT--
<U:R{"K":"v&"}>v<[p d]<U:I[]></U:I></U:R>int(0)
[[{"tag":"A","type":"open","level":1,"attributes":{"X":"1"},"value":"t"},{"tag":"B","type":"complete","level":2,"value":"u"},{"tag":"A","value":"v","type":"cdata","level":1}],{"A":[0,2],"B":[1]}]Mismatched tag
