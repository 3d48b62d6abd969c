--TEST--
putenv() changes what getenv() sees
--ENV--
COLOUR=teal
--FILE--
<?php
var_dump(getenv('COLOUR'), $_SERVER['COLOUR'], putenv('SHAPE=a=b'), getenv('SHAPE'), getenv()['SHAPE']);
putenv('COLOUR');
var_dump(getenv('COLOUR'), isset(getenv()['COLOUR']));
--EXPECT--
string(4) "teal"
string(4) "teal"
bool(true)
string(3) "a=b"
string(3) "a=b"
bool(false)
bool(false)
