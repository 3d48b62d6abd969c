--TEST--
comparisons as values and as branches agree
--FILE--
<?php
$values = [null, false, true, 0, 1, 1.0, "1", "01", "a", "", [], [1]];
foreach ($values as $a) {
    foreach ($values as $b) {
        $branch = 0;
        if ($a == $b) $branch |= 1;
        if ($a === $b) $branch |= 2;
        if (!($a < $b)) $branch |= 4;
        if ($a >= $b xor $a !== $b) $branch |= 8;
        echo dechex($branch), (int) ($a != $b);
    }
    echo "\n";
}
--EXPECT--
f05081508181818181505081
50f081508181818181505081
4141f0415050505050414150
505081f08181818181418181
41415041f050505081418181
4141504150f0505081418181
414150415050f05081418181
41415041505050f081418181
4141504141414141f0418181
505081818181818181f08181
50508141414141414141f081
4141504141414141414141f0
