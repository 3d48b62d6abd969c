--TEST--
array_key_exists() refuses a float, even a whole one that is a key
--INI--
phtml.dialect=php5
--FILE--
<?php
function has($key, $list)
{
    return array_key_exists($key, $list);
}
var_dump(has(1, array('a', 'b')), has(1.0, array('a', 'b')));
--EXPECTF--
Warning: array_key_exists(): The first argument should be either a string or an integer in %s on line 4
bool(true)
bool(false)
