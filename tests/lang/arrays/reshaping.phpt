--TEST--
Array functions keep or renumber keys as PHP does
--FILE--
<?php
$sparse = [5 => 'a', 'x' => 'b', 2 => 'c', 'y' => 'a'];
$holes = [1, 2, 3, 4];
unset($holes[1], $holes[3]);
foreach ([$sparse, $holes, [], [1, 2, 3]] as $array) {
    echo json_encode([
        array_slice($array, 1, -1), array_slice($array, -2, null, true), array_reverse($array),
        array_chunk($array, 2, true), array_pad($array, -5, 0), array_flip($array), array_unique($array),
        array_merge($array, $sparse), array_replace($array, $sparse), array_count_values($array),
        array_merge_recursive($array, $sparse), array_diff($array, ['a', '1']), array_intersect($array, ['a', '1']),
        array_diff_key($array, [2 => 0]), array_uintersect($array, ['A'], 'strcasecmp'),
        array_map(null, $array, [1]), array_filter($array, is_int(...), ARRAY_FILTER_USE_KEY),
        array_key_last($array), array_first($array), array_search('c', $array), count([$array], COUNT_RECURSIVE),
    ]), "\n";
    array_pop($array);
    $array[] = 'end';
    array_unshift($array, 'start');
    echo json_encode([$array, end($array), prev($array), key($array)]), "\n";
}
echo json_encode([range('e', 'a', 2), range(0, 1, 0.25), range('1', 3), array_fill(-2, 3, 0)]), "\n";
echo json_encode(array_column([['id' => 3, 'n' => 'x'], (object) ['id' => '4', 'n' => 'y'], []], 'n', 'id')), "\n";
echo json_encode(array_udiff(range(1, 30), range(50, 3), fn ($a, $b) => $a <=> $b)), "\n";
--EXPECT--
[{"x":"b","0":"c"},{"2":"c","y":"a"},{"y":"a","0":"c","x":"b","1":"a"},[{"5":"a","x":"b"},{"2":"c","y":"a"}],{"0":0,"1":"a","x":"b","2":"c","y":"a"},{"a":"y","b":"x","c":2},{"5":"a","x":"b","2":"c"},{"0":"a","x":"b","1":"c","y":"a","2":"a","3":"c"},{"5":"a","x":"b","2":"c","y":"a"},{"a":2,"b":1,"c":1},{"0":"a","x":["b","b"],"1":"c","y":["a","a"],"2":"a","3":"c"},{"x":"b","2":"c"},{"5":"a","y":"a"},{"5":"a","x":"b","y":"a"},{"5":"a","y":"a"},[["a",1],["b",null],["c",null],["a",null]],{"5":"a","2":"c"},"y","a",2,5]
[{"0":"start","1":"a","x":"b","2":"c","3":"end"},"end","c",2]
[[],{"0":1,"2":3},[3,1],[{"0":1,"2":3}],[0,0,0,1,3],{"1":0,"3":2},{"0":1,"2":3},{"0":1,"1":3,"2":"a","x":"b","3":"c","y":"a"},{"0":1,"2":"c","5":"a","x":"b","y":"a"},{"1":1,"3":1},{"0":1,"1":3,"2":"a","x":"b","3":"c","y":"a"},{"2":3},[1],[1],[],[[1,1],[3,null]],{"0":1,"2":3},2,1,false,3]
[["start",1,"end"],"end",1,1]
[[],[],[],[],[0,0,0,0,0],[],[],{"0":"a","x":"b","1":"c","y":"a"},{"5":"a","x":"b","2":"c","y":"a"},[],{"0":"a","x":"b","1":"c","y":"a"},[],[],[],[],[[null,1]],[],null,null,false,1]
[["start","end"],"end","start",0]
[[2],{"1":2,"2":3},[3,2,1],[[1,2],{"2":3}],[0,0,1,2,3],{"1":0,"2":1,"3":2},[1,2,3],{"0":1,"1":2,"2":3,"3":"a","x":"b","4":"c","y":"a"},{"0":1,"1":2,"2":"c","5":"a","x":"b","y":"a"},{"1":1,"2":1,"3":1},{"0":1,"1":2,"2":3,"3":"a","x":"b","4":"c","y":"a"},{"1":2,"2":3},[1],[1,2],[],[[1,1],[2,null],[3,null]],[1,2,3],2,1,false,4]
[["start",1,2,"end"],"end",2,2]
[["e","c","a"],[0,0.25,0.5,0.75,1],[1,2,3],{"-2":0,"-1":0,"0":0}]
{"3":"x","4":"y"}
[1,2]
