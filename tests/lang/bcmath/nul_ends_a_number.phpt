--TEST--
A NUL ends a number of bcmath's
--FILE--
<?php
foreach (["1\0", "1\0x", "\0", "-\0", "1.5\0 7", "1.\0" . "5", str_repeat("12", 20) . ".50\0" . "1", "x\0", "1 \0"] as $number) {
    try {
        echo bcadd($number, "1", 3), ' ', bcmul("2", $number, 1), ' ', bcround($number), ' ', bccomp($number, "1", 3), "\n";
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
2.000 2.0 1 0
2.000 2.0 1 0
1.000 0.0 0 -1
1.000 0.0 0 -1
2.500 3.0 2 1
2.000 2.0 1 0
1212121212121212121212121212121212121213.500 2424242424242424242424242424242424242425.0 1212121212121212121212121212121212121213 1
bcadd(): Argument #1 ($num1) is not well-formed
bcadd(): Argument #1 ($num1) is not well-formed
