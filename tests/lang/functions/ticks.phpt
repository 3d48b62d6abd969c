--TEST--
tick functions run after each statement until they are unregistered
--FILE--
<?php
declare(ticks=1);
function tick($mark) { echo $mark; }
register_tick_function('tick', '.');
echo 'a'; echo 'b';
unregister_tick_function('tick');
echo "c\n";
--EXPECT--
.a.b.c
