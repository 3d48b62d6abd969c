--TEST--
a return releases every local that can be set by then, in loops and after goto and finally
--FILE--
<?php
class Noisy {
    public function __construct(private string $name) {}
    public function __destruct() { echo "$this->name "; }
}
function in_loop() {
    for ($turn = 0; ; $turn++) {
        if ($turn) return;
        $late = new Noisy('loop');
    }
}
function by_goto() {
    goto later;
    back: return;
    later: $late = new Noisy('goto');
    goto back;
}
function by_finally() {
    try { return; } finally { $late = new Noisy('finally'); }
}
function crossed($turn) {
    first: if ($turn == 2) return;
    second: if ($turn++ == 1) goto first;
    $late = new Noisy('crossed');
    goto second;
}
function extra($one, ...$rest) { return; }
in_loop(); echo "1\n";
by_goto(); echo "2\n";
by_finally(); echo "3\n";
crossed(0); echo "4\n";
extra(new Noisy('one'), new Noisy('rest')); echo "5\n";
$captured = new Noisy('captured');
(function () use ($captured) { return; })();
unset($captured); echo "6\n";
--EXPECT--
loop 1
goto 2
finally 3
crossed 4
one rest 5
captured 6
