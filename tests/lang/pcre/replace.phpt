--TEST--
Templates, limits, arrays and callbacks
--FILE--
<?php
echo preg_replace('/(a)(b)?/', '[$1|${2}0|\\\\|\$1|\3]', 'ab a a', 2, $count), " $count\n";
echo json_encode([preg_replace(['/a/', '/b/'], ['b'], ['k' => 'abc']), preg_filter('/a/', 'x', ['a', 'b']), preg_replace('/x*/', '-', 'axb')]), "\n";
echo preg_replace_callback('/\d+/', fn ($m) => preg_replace('/\d/', '<$0>', $m[0]), 'a12b3'), "\n";
echo preg_replace_callback_array(['/a/' => fn () => 'b', '/b/' => fn ($m) => $m[0][1]], 'ab', -1, $count, PREG_OFFSET_CAPTURE), " $count\n";
--EXPECT--
[a|b0|\|$1|] [a|0|\|$1|] a 2
[{"k":"c"},["x"],"-a--b-"]
a<1><2>b<3>
01 3
