--TEST--
PHP calling PHP uses no C stack
--FILE--
<?php
function depth($n) { return $n ? 1 + depth($n - 1) : 0; }
function through_finally($n) { try { if (!$n) throw new Exception; through_finally($n - 1); } finally { $GLOBALS['unwound']++; } }
$unwound = 0;
echo depth(200000), "\n";
try { through_finally(20000); } catch (Exception) { echo $unwound; }
--EXPECT--
200000
20001
