--TEST--
What follows the prefix of a quantity decides the complaint
--FILE--
<?php
set_error_handler(fn ($level, $message) => print "$message\n");
foreach (['0b2', '-0xg', '0xK', '0x0x1', '0b0x1', '0x 1', '0x-1', '0o', '0x0b1'] as $text) var_dump(ini_parse_quantity($text));
--EXPECT--
Invalid quantity "0b2": no valid leading digits, interpreting as "0" for backwards compatibility
int(0)
Invalid quantity "-0xg": no valid leading digits, interpreting as "0" for backwards compatibility
int(0)
Invalid quantity "0xK": no valid leading digits, interpreting as "0" for backwards compatibility
int(0)
Invalid quantity "0x0x1": no digits after base prefix, interpreting as "0" for backwards compatibility
int(0)
Invalid quantity "0b0x1": no digits after base prefix, interpreting as "0" for backwards compatibility
int(0)
Invalid quantity "0x 1": no digits after base prefix, interpreting as "0" for backwards compatibility
int(0)
Invalid quantity "0x-1": no digits after base prefix, interpreting as "0" for backwards compatibility
int(0)
Invalid quantity "0o": no digits after base prefix, interpreting as "0" for backwards compatibility
int(0)
int(177)
