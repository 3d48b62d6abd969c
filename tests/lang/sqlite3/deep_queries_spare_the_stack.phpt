--TEST--
A query that nests deeper than the stack allows is an error
--FILE--
<?php
$db = PDO::connect('sqlite::memory:');
$sum = 'SELECT ' . str_repeat('1 + ', 990) . '1';
var_dump($db->query($sum)->fetchColumn());
$db->createFunction('deeper', fn() => $db->query($sum) && $db->query('SELECT deeper()'));
$chain = 'WITH t0 AS (SELECT 1)';
for ($n = 1; $n <= 12000; $n++) {
    $chain .= ", t$n AS (SELECT * FROM t" . ($n - 1) . ')';
}
foreach (['SELECT deeper()', "$chain SELECT * FROM t12000"] as $query) {
    try {
        (new Fiber(fn() => $db->query($query)))->start();
    } catch (PDOException) {
        echo "refused\n";
    }
}
--EXPECT--
int(991)
refused
refused
