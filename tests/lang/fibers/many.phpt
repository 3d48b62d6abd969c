--TEST--
a thousand suspended fibers fit in the default memory limit
--FILE--
<?php
for ($i = 0; $i < 1000; $i++) ($fibers[] = new Fiber(fn($n) => $n + Fiber::suspend()))->start($i);
foreach ($fibers as $fiber) $fiber->resume(1);
echo array_sum(array_map(fn($fiber) => $fiber->getReturn(), $fibers)), "\n";
--EXPECT--
500500
