--TEST--
A callback may ignore or collect the arguments that it does not declare
--FILE--
<?php
class Noisy { function __destruct() { echo "gone\n"; } }
echo implode(',', array_map(fn($a) => $a * 2, [1, 2], ['x', 'y'], [[], []])), "\n";
echo json_encode(array_map(fn($a, ...$more) => $more, [1, 2], ['x', 'y'], [3, 4])), "\n";
echo json_encode(array_map(function () { return func_get_args(); }, [1], ['x'])), "\n";
echo json_encode(array_map(fn(...$all) => $all, [1, 2])), "\n";
echo json_encode(array_map(fn($a) => iterator_to_array($a), array_map(function ($a) { yield func_num_args(); }, [1], [2]))), "\n";
try { array_map(fn(int $a) => throw new Exception('stop'), [1], ['x']); } catch (Exception $error) {
    echo json_encode($error->getTrace()[0]['args']), "\n";
}
array_map(fn() => print("called\n"), [new Noisy]);
echo "end\n";
--EXPECT--
2,4
[["x",3],["y",4]]
[[1,"x"]]
[[1],[2]]
[[2]]
[1,"x"]
called
gone
end
