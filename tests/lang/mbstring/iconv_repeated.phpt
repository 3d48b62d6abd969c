--TEST--
One call of iconv() leaves nothing behind for the next
--FILE--
<?php
$calls = [
    ['UTF-8', 'ISO-8859-1', 'é'], ['UTF-8', 'ISO-8859-1', "a\xc3"], ['UTF-8', 'ISO-8859-1', 'è'], ['ISO-8859-1', 'UTF-8', "\xe9"],
    ['UTF-16', 'UTF-8', "\xfe\xff\0a"], ['UTF-16', 'UTF-8', "\xff\xfea\0"], ['UTF-8', 'ISO-2022-CN', '日'],
];
foreach ($calls as $call)
    echo json_encode(array_map(fn() => bin2hex(@iconv(...$call)), [1, 2])), "\n";
--EXPECT--
["e9","e9"]
["",""]
["e8","e8"]
["c3a9","c3a9"]
["61","61"]
["61","61"]
["1b2429410e48550f","1b2429410e48550f"]
