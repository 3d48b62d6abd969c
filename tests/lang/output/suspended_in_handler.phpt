--TEST--
A fiber that is suspended inside an output handler finds its buffer again, or is left there at the end
--FILE--
<?php
function write_in_fiber(string $text): Fiber {
    ob_start(fn ($chunk) => $chunk === '' ? '' : strtoupper(Fiber::suspend($chunk)), 1);
    $fiber = new Fiber(fn () => print $text);
    $fiber->start();
    return $fiber;
}
write_in_fiber('first')->resume("resumed\n");
ob_end_flush();
echo "between\n";
$left = write_in_fiber('second');
--EXPECT--
RESUMED
between
second
