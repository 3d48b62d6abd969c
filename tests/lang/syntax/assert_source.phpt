--TEST--
assert() shows its expression as source text
--FILE--
<?php
ini_set('zend.assertions', '1');
try {
    assert(0 && function (?int &$a = 1, ...$b) use ($argc): static {
        foreach ($a as $k => [, $v]) { echo "$k{$v}s\n", -(1 + 2) ** 3; }
        if ($a) return; elseif ($b) $a ??= match ($b) { 1, 2 => 'x', default => new class(1) extends B { public int $c { get => 1; } } }; else { try { f(...); } catch (A|B) {} }
    });
} catch (AssertionError $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
assert(0 && function (?int &$a = 1, ...$b) use($argc): static {
    foreach ($a as $k => [, $v]) {
        echo "$k{$v}s\n";
        echo -(1 + 2) ** 3;
    }
    if ($a) {
        return;
    } elseif ($b) {
        $a ??= match ($b) {
            1, 2 => 'x',
            default => new class(1) extends B {
    public int $c {
        get => 1;
    }
},
        };
    } else {
        try {
            f(...);
        } catch (A|B) {
        }
    }
})
