--TEST--
A variable that becomes an array is one by the time it is read as its own offset
--FILE--
<?php
error_reporting(E_ERROR);
function refer(&$element) {}
$writes = [
    function ($a) { $a[$a] = 1; },
    function ($a) { $a[$a][1] = 1; },
    function ($a) { $a[$a] .= 'x'; },
    function ($a) { refer($a[$a]); },
    function ($a) { $b = &$a; $a[$b] = 1; },
    function ($a) { $b = $a; $a[$b] = 1; echo json_encode($a), "\n"; },
];
foreach ([null, false] as $start) {
    foreach ($writes as $write) {
        try {
            $write($start);
        } catch (TypeError $error) {
            echo $error->getMessage(), "\n";
        }
    }
}
--EXPECT--
Cannot access offset of type array on array
Cannot access offset of type array on array
Cannot access offset of type array on array
Cannot access offset of type array on array
Cannot access offset of type array on array
{"":1}
Cannot access offset of type array on array
Cannot access offset of type array on array
Cannot access offset of type array on array
Cannot access offset of type array on array
Cannot access offset of type array on array
[1]
