--TEST--
array_reduce() hands its carry on without changing what others hold
--FILE--
<?php
$initial = [strrev("tsrif")];
$seen = [];
echo json_encode([
    array_reduce([1, 2, 3], function ($list, $item) { $list[] = $item; return $list; }, $initial),
    array_reduce([1, 2, 3], function ($list, $item) use (&$seen) { $seen[] = $list; $list[] = $item; return $list; }, []),
    array_reduce([1, 2, 3], function ($text, $item) { $text .= $item; return $text; }, $initial[0]),
    array_reduce([1, 2, 3], fn() => func_get_args(), $initial),
    array_reduce([[1], [2]], "array_merge", $initial),
    $initial,
    $seen,
]), "\n";
try {
    array_reduce([1, 2], fn($list, $item) => $item == 2 ? throw new Exception("stopped") : [...$list, $item], $initial);
} catch (Exception $error) {
    echo $error->getMessage(), " ", json_encode($error->getTrace()[0]["args"]), "\n";
}
--EXPECT--
[["first",1,2,3],[1,2,3],"first123",[[[["first"],1],2],3],["first",1,2],["first"],[[],[1],[1,2]]]
stopped [["first",1],2]
