--TEST--
unserialize() names PHP's offset for a bad key, a count that cannot be, and a text that is cut short
--FILE--
<?php
class P { public $a; }
set_error_handler(function ($level, $message) { echo ' ', strstr($message, ' '); });
foreach ([
    'a:1:{a:0:{}i:1;}', 'a:1:{a:1:{i:0;i:0;}i:1;}', 'a:1:{a:x:{}i:1;}', 'O:1:"P":1:{a:0:{}i:1;}', 'a:1:{O:1:"P":0:{}i:1;}',
    'a:1:{d:1.5;i:1;}', 'a:1:{R:1;i:1;}', 'a:4:{i:0;i:1;}', 'a:5:{i:0;i:1;}', 'O:1:"P":1:', 'O:1:"P":2:{', 'O:1:"P":3:{',
    'O:1:"P":7:{i:0;i:1;}', 'O:1:"P":8:{i:0;i:1;}', 'C:1:"P":2:', 'C:1:"P":2:x',
] as $text) {
    echo $text;
    unserialize($text);
    echo "\n";
}
--EXPECT--
a:1:{a:0:{}i:1;}  Error at offset 10 of 16 bytes
a:1:{a:1:{i:0;i:0;}i:1;}  Error at offset 10 of 24 bytes
a:1:{a:x:{}i:1;}  Error at offset 5 of 16 bytes
O:1:"P":1:{a:0:{}i:1;}  Error at offset 16 of 22 bytes
a:1:{O:1:"P":0:{}i:1;}  Error at offset 5 of 22 bytes
a:1:{d:1.5;i:1;}  Error at offset 11 of 16 bytes
a:1:{R:1;i:1;}  Error at offset 9 of 14 bytes
a:4:{i:0;i:1;}  Unexpected end of serialized data  Error at offset 13 of 14 bytes
a:5:{i:0;i:1;}  Error at offset 5 of 14 bytes
O:1:"P":1:  Error at offset 10 of 10 bytes
O:1:"P":2:{  Error at offset 11 of 11 bytes
O:1:"P":3:{  Error at offset 9 of 11 bytes
O:1:"P":7:{i:0;i:1;}  of dynamic property P::$0 is deprecated  Unexpected end of serialized data  Error at offset 19 of 20 bytes
O:1:"P":8:{i:0;i:1;}  Error at offset 9 of 20 bytes
C:1:"P":2:  Error at offset 9 of 10 bytes
C:1:"P":2:x  Error at offset 10 of 11 bytes
