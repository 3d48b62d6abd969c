--TEST--
a suspended fiber is unwound when it is freed, collected or left at the end
--FILE--
<?php
function start($name) {
    $fiber = new Fiber(function () use ($name) {
        $self = $name === 'collected' ? Fiber::getCurrent() : null;
        try { Fiber::suspend(); } catch (Throwable) { echo 'caught'; } finally { echo $name, "\n"; }
    });
    $fiber->start();
    return $fiber;
}
$last = start('last'); $fiber = start('freed'); $fiber = start('collected'); $fiber = null;
echo "collecting\n"; gc_collect_cycles(); echo "end\n";
--EXPECT--
freed
collecting
collected
end
last
