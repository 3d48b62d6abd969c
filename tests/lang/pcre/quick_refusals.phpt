--TEST--
A subject without the bytes that a pattern needs fails just as any other does
--FILE--
<?php
$cases = [
    ['/<b>/i', '<B>'], ['/k/iu', "\u{212a}"], ['/[k-l]x/iu', "\u{212a}X"], ['/(?<=<)a/', '<a', 1], ['/<a/', '<a', 1],
    ['/(?=;)/', 'a;'], ['/a;?/', 'a'], ['/a;|b/', 'b'], ['/[^a-z]/', 'abc'], ['/[^a-z]*/', 'abc'], ['/[é]/u', 'é'],
    ['/;/u', "\xff"], ['/[;:]/u', "\xff"], ['/;/u', 'é', 1], ['/a(*ACCEPT);/', 'a'], ['/\0/', "a\0"], ['/^;/m', "a\n;"],
    ['/;/', str_repeat('a', 3000) . ';'], ['/[;:]/', str_repeat('a', 100) . ':'], ['/a\K;/', 'a;'], ['/\G;/', 'a;', 1],
];
foreach ($cases as $case) {
    $outcome = preg_match($case[0], $case[1], $groups, 0, $case[2] ?? 0);
    echo $case[0], ' ', var_export($outcome, true), ' ', preg_last_error(), "\n";
}
echo json_encode([preg_split('/(?=;)/', 'a;b;c'), preg_replace('/[;:]/', '-', 'a;b:c'), preg_match_all('/;/', 'a;b;c')]), "\n";
--EXPECT--
/<b>/i 1 0
/k/iu 1 0
/[k-l]x/iu 1 0
/(?<=<)a/ 1 0
/<a/ 0 0
/(?=;)/ 1 0
/a;?/ 1 0
/a;|b/ 1 0
/[^a-z]/ 0 0
/[^a-z]*/ 1 0
/[é]/u 1 0
/;/u false 4
/[;:]/u false 4
/;/u false 5
/a(*ACCEPT);/ 1 0
/\0/ 1 0
/^;/m 1 0
/;/ 1 0
/[;:]/ 1 0
/a\K;/ 1 0
/\G;/ 1 0
[["a",";b",";c"],"a-b-c",2]
