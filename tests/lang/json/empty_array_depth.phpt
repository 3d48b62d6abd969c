--TEST--
json_encode() counts an empty array toward the depth
--FILE--
<?php
var_dump(json_encode([[]], 0, 1), json_last_error_msg(), json_encode([[]], 0, 2));
echo json_encode([[]], JSON_PRETTY_PRINT | JSON_PARTIAL_OUTPUT_ON_ERROR, 1), "\n";
--EXPECT--
bool(false)
string(28) "Maximum stack depth exceeded"
string(4) "[[]]"
[
    []
]
