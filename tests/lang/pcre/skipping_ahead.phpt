--TEST--
Passing over the places where no match can start changes no outcome
--FILE--
<?php
$gap = str_repeat('.', 40);
$cases = [
    ['/^\d+/', 'a1'], ['/^\d+/', '1a'], ['/^k/i', 'K'], ['/^k/iu', "\u{212a}"], ['/[ab]/A', 'xa', 1], ['/^[ab]/m', "x\na"],
    ['/^[ab]/u', "x\xff"], ['/abc/u', "\xff"], ['/a{3}/', 'aa'], ['/\b[ab]/', "{$gap}xa a"], ['/(?<=\.)[ab]/', "{$gap}a"],
    ['/\G[ab]|[cd]/', "{$gap}a{$gap}c"], ['/[ab]\K/A', 'aba'], ['/(?=[ab])/', "{$gap}a{$gap}b"], ['/[éa]/u', "{$gap}èé"],
    ['/[\x80-\xbf]/', "{$gap}é"], ['/[ab];/', "$gap;a{$gap}b;"], ['/[\0a]/', $gap], ['/[ab]/', "ab{$gap}ba{$gap}"],
];
foreach ($cases as $case) {
    $count = preg_match_all($case[0], $case[1], $groups, PREG_OFFSET_CAPTURE, $case[2] ?? 0);
    echo $case[0], ' ', json_encode([$count, preg_last_error(), array_column($groups[0], 1)]), "\n";
}
echo preg_replace('/([ab])/', 'plain text \\\\ \$1 $ ${1}$1 \\', "{$gap}a."), "\n";
echo json_encode([preg_replace('/[ab]/', '-', 'ab', 0), preg_split('/[ab]/', "{$gap}a{$gap}")]), "\n";
--EXPECT--
/^\d+/ [0,0,[]]
/^\d+/ [1,0,[0]]
/^k/i [1,0,[0]]
/^k/iu [1,0,[0]]
/[ab]/A [1,0,[1]]
/^[ab]/m [1,0,[2]]
/^[ab]/u [false,4,[]]
/abc/u [false,4,[]]
/a{3}/ [0,0,[]]
/\b[ab]/ [1,0,[43]]
/(?<=\.)[ab]/ [1,0,[40]]
/\G[ab]|[cd]/ [1,0,[81]]
/[ab]\K/A [3,0,[1,2,3]]
/(?=[ab])/ [2,0,[40,81]]
/[éa]/u [1,0,[42]]
/[\x80-\xbf]/ [1,0,[41]]
/[ab];/ [1,0,[82]]
/[\0a]/ [0,0,[]]
/[ab]/ [4,0,[0,1,42,43]]
........................................plain text \ $1 $ aa \.
["ab",["........................................","........................................"]]
