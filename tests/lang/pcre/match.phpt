--TEST--
Groups, names, offsets, marks and empty matches
--FILE--
<?php
preg_match('/(?<year>\d{4})(x)?-(\d+)(y)?/', 'in 2024-05', $groups);
echo json_encode($groups), "\n";
preg_match('/(a)(x)?(*MARK:m)/', 'ba', $groups, PREG_OFFSET_CAPTURE | PREG_UNMATCHED_AS_NULL, -1);
echo json_encode($groups), "\n";
foreach ([PREG_PATTERN_ORDER, PREG_SET_ORDER] as $order) {
    echo preg_match_all('/(?<letter>[a-z])(\d)?/', 'a1 b', $groups, $order), json_encode($groups), "\n";
}
echo json_encode([preg_split('//u', 'aé'), preg_split('/(,)\s*/', 'a, b,,c', 3, 7), preg_grep('/\d/', ['a', 1], PREG_GREP_INVERT)]), "\n";
echo preg_match_all('/\G\w*/', 'ab cd'), ' ', preg_quote("a.b/#\0", '/'), "\n";
--EXPECT--
{"0":"2024-05","year":"2024","1":"2024","2":"","3":"05"}
{"0":["a",1],"1":["a",1],"2":[null,-1],"MARK":"m"}
2{"0":["a1","b"],"letter":["a","b"],"1":["a","b"],"2":["1",""]}
2[{"0":"a1","letter":"a","1":"a","2":"1"},{"0":"b","letter":"b","1":"b"}]
[["","a","\u00e9",""],[["a",0],[",",1],["b",3],[",",4],[",c",5]],["a"]]
4 a\.b\/\#\000
