--TEST--
A generator's calls own, convert and release their arguments as any others do
--FILE--
<?php
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "free $this->name ", strlen(str_repeat('x', 3)), "\n"; }
    function twice(int $number, $unused = null) { return 2 * $number; }
}
function fail(Noisy $noisy) { throw new Exception("failed with $noisy->name"); }
function inner($limit) { yield $limit; }
function steps() {
    for ($turn = 0; $turn < 2; $turn++) {
        yield in_array(new Noisy('a'), [new Noisy('b')]);
        yield (new Noisy('c'))->twice(yield 'asked');
        yield (new ArrayObject([1, 2]))->count() + strpos('abc', 'c');
        $list = [3, 1, 2];
        sort($list);
        yield implode(array_map(fn($number) => $number + 1, $list));
        try { fail(new Noisy('d')); } catch (Exception $exception) { yield $exception->getMessage(); }
        try { str_repeat('a', -1); } catch (ValueError $error) { yield $error->getTrace()[0]['function']; }
        unset($exception);
        yield from inner(7);
    }
}
for ($steps = steps(); $steps->valid(); $steps->send('21')) echo json_encode($steps->current()), "\n";
--EXPECT--
free a 3
free b 3
false
"asked"
free c 3
42
4
"234"
"failed with d"
"str_repeat"
free d 3
7
free a 3
free b 3
false
"asked"
free c 3
42
4
"234"
"failed with d"
"str_repeat"
free d 3
7
