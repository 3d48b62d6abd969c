--TEST--
A variadic function gets its rest as a list of its own, whatever the count
--FILE--
<?php
function rest($first, $second = 'default', ...$rest)
{
    $local ??= 'fresh';
    $rest[] = $local;
    return [func_num_args(), func_get_args(), $second, $rest];
}
$text = str_repeat('t', 2);
for ($turn = 0; $turn < 2; $turn++) {
    echo json_encode([rest(1), rest(1, 2), rest(1, 2, $text), rest(1, 2, $text, [$text], 5)]), "\n";
}
--EXPECT--
[[1,[1],"default",["fresh"]],[2,[1,2],2,["fresh"]],[3,[1,2,"tt"],2,["tt","fresh"]],[5,[1,2,"tt",["tt"],5],2,["tt",["tt"],5,"fresh"]]]
[[1,[1],"default",["fresh"]],[2,[1,2],2,["fresh"]],[3,[1,2,"tt"],2,["tt","fresh"]],[5,[1,2,"tt",["tt"],5],2,["tt",["tt"],5,"fresh"]]]
