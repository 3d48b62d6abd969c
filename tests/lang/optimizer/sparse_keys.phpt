--TEST--
Integer keys that are far apart are found, added in order, and move the next index
--FILE--
<?php
$table = [];
foreach ([7919, -3, PHP_INT_MIN, 0, 1 << 40, 12, 7919] as $key) {
    echo isset($table[$key]) ? "again" : "new", " ";
    $table[$key] ??= 0;
    $table[$key]++;
    $copy = $table;
}
$table[] = "next";
unset($table[-3]);
$table[-3]["inner"] = $table[12] + ($table[13] ?? 10);
echo "\n", json_encode($table), "\n", json_encode($copy), "\n";
$last = [5 => 0, 1 => 0];
$key = PHP_INT_MAX;
$last[$key] = 1;
try { $last[] = 2; } catch (Error $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
new new new new new new again 
{"7919":2,"-9223372036854775808":1,"0":1,"1099511627776":1,"12":1,"1099511627777":"next","-3":{"inner":11}}
{"7919":2,"-3":1,"-9223372036854775808":1,"0":1,"1099511627776":1,"12":1}
Cannot add element to the array as the next element is already occupied
