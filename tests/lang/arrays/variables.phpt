--TEST--
extract() and compact() reach the variables of their caller
--FILE--
<?php
function run(): void
{
    $kept = 'old';
    var_dump(extract(['kept' => 1, 'fresh' => 2, 7 => 3, 'no name' => 4], EXTR_PREFIX_SAME, 'p'));
    $source = ['bound' => 1];
    extract($source, EXTR_REFS);
    $bound++;
    echo json_encode([compact('kept', ['p_kept', ['fresh']]), $source]), "\n";
}
run();
--EXPECT--
int(2)
[{"kept":"old","p_kept":1,"fresh":2},{"bound":2}]
