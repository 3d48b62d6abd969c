--TEST--
array_column() takes keys of each kind, and keeps the last of equal ones
--FILE--
<?php
$rows = [['k' => 5], ['k' => '5'], ['k' => 'x'], [], ['k' => -1], ['k' => true], ['k' => 'x'], ['k' => 1000], []];
foreach ($rows as $number => &$row)
    $row['v'] = $number;
echo json_encode(array_column($rows, 'v', 'k')), "\n";
echo json_encode(array_column([['k' => 2, 'v' => 'a'], ['k' => 0, 'v' => 'b'], ['v' => 'c']], 'v', 'k')), "\n";
--EXPECT--
{"5":1,"x":6,"6":3,"-1":4,"1":5,"1000":7,"1001":8}
{"2":"a","0":"b","3":"c"}
