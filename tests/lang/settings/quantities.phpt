--TEST--
ini_parse_quantity() reads bases and multipliers, and explains what it guessed
--FILE--
<?php
foreach (['', ' 2 K ', '0x1F', '0b11', '010', '-1', '1G', '1kb', '1.5M', 'many', '0z', '0x', '99999999999G'] as $text) {
    echo ini_parse_quantity($text), "\n";
}
--EXPECTF--
0
2048
31
3
8
-1
1073741824

Warning: Invalid quantity "1kb": unknown multiplier "b", interpreting as "1" for backwards compatibility in %squantities.php on line 3
1

Warning: Invalid quantity "1.5M", interpreting as "1M" for backwards compatibility in %squantities.php on line 3
1048576

Warning: Invalid quantity "many": no valid leading digits, interpreting as "0" for backwards compatibility in %squantities.php on line 3
0

Warning: Invalid prefix "0z", interpreting as "0" for backwards compatibility in %squantities.php on line 3
0

Warning: Invalid quantity "0x": no digits after base prefix, interpreting as "0" for backwards compatibility in %squantities.php on line 3
0

Warning: Invalid quantity "99999999999G": value is out of range, using overflow result for backwards compatibility in %squantities.php on line 3
-3306282043331051520
