--TEST--
endless recursion through built-ins inside a fiber throws
--FILE--
<?php
function deeper() { array_map('deeper', [1]); }
(new Fiber(function () { try { deeper(); } catch (Error $e) { echo substr($e->getMessage(), 0, 23), "\n"; } }))->start();
--EXPECT--
Maximum call stack size
