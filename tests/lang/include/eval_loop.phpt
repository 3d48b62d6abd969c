--TEST--
eval() of the same text in a loop takes no more memory each time
--FILE--
<?php
$sum = 0;
for ($i = 0; $i < 20000; $i++) {
    if ($i == 100) {
        $before = memory_get_usage();
    }
    $sum += eval('return $i % 3;');
}
var_dump($sum, memory_get_usage() - $before < 10000);
--EXPECT--
int(19999)
bool(true)
