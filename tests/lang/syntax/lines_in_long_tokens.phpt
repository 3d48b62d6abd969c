--TEST--
Each kind of line end counts once, wherever it lies in a long comment
--FILE--
<?php
foreach (["\n", "\r", "\r\n", "\n\r", "\r\r\n"] as $end) {
    $lines = [];
    for ($offset = 0; $offset < 40; $offset++)
        $lines[] = eval('/*' . str_repeat('x', $offset) . $end . str_repeat('y', 40 - $offset) . '*/ return __LINE__;');
    echo implode(' ', array_unique($lines)), "\n";
}
--EXPECT--
2
2
2
3
3
