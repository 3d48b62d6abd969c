--TEST--
A keyword can be a name in an ini file only behind spaces
--FILE--
<?php
foreach (["true = 1", "  true = 1", "\ttrue = 1", " \tno = 1", "[a]\n  null = 1\n  on = off", "[a] no = 1"] as $text)
    echo json_encode(@parse_ini_string($text, true)), "\n";
--EXPECT--
false
{"true":"1"}
false
false
{"a":{"null":"1","on":""}}
false
