--TEST--
json_decode() and json_validate(), and their errors
--FILE--
<?php
var_dump(json_decode(' {"a": [1, -0, 2.5e1, true, null], "7": "\ud83d\ude00\n", "": {}} '));
var_dump(json_decode('{"7": 12345678901234567890}', true, 2, JSON_BIGINT_AS_STRING));
foreach (['', '[1}', '[1,]', "\"\t\"", "\"\xff\"", '"\ud800"', '{"\u0000a": 1}', '[[[1]]]', '01', '1 2'] as $text) {
    json_decode($text, false, 2);
    echo json_last_error_msg(), ' / ', var_export(json_validate($text, 2), true), "\n";
}
try {
    json_decode('{', flags: JSON_THROW_ON_ERROR);
} catch (JsonException $e) {
    echo $e->getCode(), ' ', $e->getMessage(), "\n";
}
--EXPECT--
object(stdClass)#1 (3) {
  ["a"]=>
  array(5) {
    [0]=>
    int(1)
    [1]=>
    int(0)
    [2]=>
    float(25)
    [3]=>
    bool(true)
    [4]=>
    NULL
  }
  ["7"]=>
  string(5) "😀
"
  [""]=>
  object(stdClass)#2 (0) {
  }
}
array(1) {
  [7]=>
  string(20) "12345678901234567890"
}
Syntax error / false
State mismatch (invalid or malformed JSON) / false
Syntax error / false
Control character error, possibly incorrectly encoded / false
Malformed UTF-8 characters, possibly incorrectly encoded / false
Single unpaired UTF-16 surrogate in unicode escape / false
The decoded property name is invalid / true
Maximum stack depth exceeded / false
Syntax error / false
Syntax error / false
4 Syntax error
