--TEST--
A pattern in use survives a callback that overflows the cache
--FILE--
<?php
echo preg_replace_callback('/(?<digit>\d)/', function ($groups) {
    for ($i = 0, $found = 0; $i < 4200; $i++) {
        $found += preg_match("/^$groups[digit]-$i$/", "$groups[digit]-7");
    }
    return "[$found]";
}, 'a1b2'), "\n";
--EXPECT--
a[1]b[1]
