--TEST--
offsetGet() and get hooks give their results like calls, wherever those go
--FILE--
<?php
class Box implements ArrayAccess
{
    public string $label { get => $this->name . '!'; }
    public Generator $parts { get { yield 1; yield 2; } }
    public int $paused { get => Fiber::suspend('in hook'); }
    public int $broken { get => throw new Exception('hook'); }
    public int $meddling { get { $GLOBALS['target'] = new Box('replaced'); return 5; } }

    function __construct(private string $name) {}
    function __destruct() { echo "~{$this->name} "; }
    function offsetExists($offset): bool { return true; }
    function offsetSet($offset, $value): void {}
    function offsetUnset($offset): void {}

    function offsetGet($offset): mixed
    {
        return match (true) {
            $offset instanceof Closure => $offset(),
            is_int($offset) => $offset ? $this[$offset - 1] + 1 : 0,
            default => $offset .= '?',
        };
    }
}

function owners()
{
    $key = str_repeat('k', 2);
    echo (new Box('a'))[$key], " $key ", (new Box('b'))->label, "\n";
    $box = new Box('c');
    $box = $box[$key . 'x'];
    $key = (new Box('d'))[$key];
    echo "$box $key\n";

    $box = new Box('e');
    $dropped = $box[function () use (&$box) { $box = null; echo 'dropped '; return 1; }];
    echo $dropped, "\n";

    $box = new Box('f');
    for ($turn = 0; $turn < 2; $turn++) {
        $held = $box[fn() => new Box("g$turn")];
        echo "turn ";
    }
    $box['unused'];
    echo $box[$undefined], "\n";
}

function failures(Box $box)
{
    $kept = 1;
    foreach ([1, 2] as $way) {
        try {
            if ($way == 1)
                $kept = [new Box('pending'), $box[fn() => throw new Exception('offset')]];
            $kept = $box->broken;
        } catch (Exception $error) {
            echo $error->getMessage(), ' ', json_encode(array_column($error->getTrace(), 'line')), " $kept\n";
        }
    }
}

function resumable(Box $box)
{
    $first = $box['y'];
    yield $first . $box->label;
    foreach ($box->parts as $part)
        yield $part + $box[3];
    $sent = $box->paused;
    yield $sent;
}

function deep(Box $box, int $depth)
{
    return $depth ? $box[fn() => deep($box, $depth - 1)] + 1 : 0;
}

set_error_handler(fn($level, $message) => print "$message ");
owners();
$box = new Box('h');
failures($box);
$fiber = new Fiber(fn() => print json_encode(iterator_to_array(resumable($box))) . "\n");
echo $fiber->start(), "\n";
$fiber->resume(7);
echo deep($box, 300), "\n";
$target = $box->meddling;
echo $target, "\n";
--EXPECT--
~a kk? kk ~b b!
~c ~d kkx? kk?
dropped ~e 1
turn ~g0 turn Undefined variable $undefined ?
~f ~g1 ~pending offset [19,54,80] 1
hook [55,80] 1
in hook
["y?h!",4,5,7]
300
~replaced 5
~h 