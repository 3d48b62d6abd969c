--TEST--
break and continue end the loops and switches that they leave
--FILE--
<?php
class Note { function __construct(public $n) {} function __destruct() { echo "~$this->n "; } }
foreach ([new Note(1)] as $_) { unset($_); foreach ([new Note(2)] as $_) { unset($_); switch (new Note(3)) { default: break 3; } } }
echo "\n";
for ($i = 0, $j = 5; $i < $j; $i++, $j--) { if ($i == 1) continue; echo $i, $j, " "; }
$n = 0; do { if (++$n == 2) continue; echo $n; } while ($n < 3);
while (true): if ($n++ > 4): break; else: echo "."; endif; endwhile;
for ($f = 0; $f < 2.5; $f++) echo $f;
--EXPECT--
~3 ~2 ~1 
05 23 13..012
