--TEST--
A long subject, which is searched in steps, gives the same matches wherever the steps end
--FILE--
<?php
mt_srand(7);
$pieces = ["é", "東", "a", " ", "\n", "b"];
$subject = "";
for ($i = 0; $i < 12; $i++)
    $subject .= str_repeat($pieces[$i % 2] . $pieces[mt_rand(2, 3)], mt_rand(3000, 9000)) . "\nx{$i}y";
foreach (['/x\d+y/', '/(?<=\n)x(\d)/u', '/^x.{3}/mu', '/\d*(?=y)/', '/y東|\z/u', '/[^\n]{2}\nx1/u', '/z/'] as $pattern) {
    foreach (["1000000", "100000000"] as $limit) {
        ini_set("pcre.backtrack_limit", $limit);
        echo preg_match_all($pattern, $subject, $found, PREG_OFFSET_CAPTURE), " ", crc32(serialize($found)), $limit > 1e6 ? "\n" : " ";
    }
}
--EXPECT--
12 2980857389 12 2980857389
12 1153781849 12 1153781849
12 4186892357 12 4186892357
24 2652020786 24 2652020786
7 1446173789 7 1446173789
3 3496036103 3 3496036103
0 1993734994 0 1993734994
