--TEST--
goto leaves loops and runs finally
--FILE--
<?php
$n = 0;
again:
foreach ([1, 2] as $v) { try { if ($n++ < 2) goto again; goto done; } finally { echo "f$n "; } }
echo "skipped";
done: goto inside;
try { echo "skipped"; inside: echo "inside "; } finally { echo "finally"; }
--EXPECT--
f1 f2 f3 inside finally
