--TEST--
htmlspecialchars() finds special and invalid bytes anywhere in UTF-8
--FILE--
<?php
$faults = 0;
$inserts = ['<' => '&lt;', '&amp;' => '&amp;', "\0" => "\0", '€' => '€', "\xff" => "\u{fffd}", "\xed\xa0\x80" => "\u{fffd}", "\xe2\x82" => "\u{fffd}"];
for ($before = 0; $before < 20; $before++) {
    foreach ([0, 1, 9, 30] as $after) {
        [$head, $tail] = [str_repeat('ж', $before), str_repeat('語 ', $after)];
        foreach ($inserts as $insert => $escaped) {
            $faults += htmlspecialchars("$head$insert$tail\"", double_encode: false) !== "$head$escaped$tail&quot;";
            $faults += (htmlspecialchars("$head$insert$tail", ENT_QUOTES) === '') !== ($escaped == "\u{fffd}");
        }
    }
}
var_dump($faults, htmlspecialchars("é\u{fffe}<", ENT_DISALLOWED | ENT_XML1), bin2hex(htmlspecialchars("\xe9<\xe9", encoding: 'ISO-8859-1')));
--EXPECT--
int(0)
string(9) "é�&lt;"
string(12) "e9266c743be9"
