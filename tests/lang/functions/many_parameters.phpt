--TEST--
Calls work on either side of 32 parameters
--FILE--
<?php
foreach ([31, 32, 33, 40] as $count) {
    $parameters = implode(', ', array_map(fn($i) => "\$p$i" . ($i > 30 ? ' = 0' : ''), range(1, $count)));
    $last = eval("return function ($parameters) { return \$p$count + func_num_args(); };");
    $lists = array_fill(0, $count, [100]);
    echo $last(...range(1, $count)), ' ', $last(...range(1, 30)), ' ', array_map($last, ...$lists)[0], "\n";
}
--EXPECT--
62 30 131
64 30 132
66 30 133
80 30 140
