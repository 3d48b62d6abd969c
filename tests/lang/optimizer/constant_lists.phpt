--TEST--
in_array() finds in a constant list what it would in any other
--FILE--
<?php
class Words { const LIST = ['if', 'else', '', 'if']; function __toString() { return 'else'; } }
function search($needle) {
    return [
        in_array($needle, Words::LIST), in_array($needle, Words::LIST, true), in_array($needle, [-1, 0, 7]),
        in_array($needle, ['7', 0, 'if'], true), in_array($needle, ['7', 'x']), in_array($needle, [0, 'if'], false),
        in_array([$needle][0], [E_WARNING, null], true), in_array($needle, []),
    ];
}
set_error_handler(fn() => true);
foreach ([null, false, true, 0, 7, 7.0, 2, '7', '07', '0', '', 'if', strtolower('ELSE'), [], new Words] as $needle) {
    echo implode(array_map('intval', search($needle))), ' ', intval($needle), ' ', floatval($needle), ' ', strval($needle), "\n";
}
--EXPECT--
10100110 0 0 
10100100 0 0 
10101100 1 1 1
00110100 0 0 0
00101000 7 7 7
00101000 7 7 7
00000010 2 2 2
00111000 7 7 7
00101000 7 7 07
00100100 0 0 0
11000000 0 0 
11010100 0 0 if
11000000 0 0 else
00000000 0 0 Array
10000000 1 1 else
