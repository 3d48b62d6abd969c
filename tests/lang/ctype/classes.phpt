--TEST--
Each class of bytes, and arguments that are not strings
--FILE--
<?php
foreach (['alnum', 'alpha', 'cntrl', 'digit', 'graph', 'lower', 'print', 'punct', 'space', 'upper', 'xdigit'] as $class) {
    $test = "ctype_$class";
    echo $class, ' ', count(array_filter(array_map('chr', range(0, 255)), $test)), ' ',
        json_encode([$test(''), $test('a1'), @$test(65), @$test(300), @$test(-300), @$test(null)]), "\n";
}
--EXPECT--
alnum 62 [false,true,true,true,false,false]
alpha 52 [false,false,true,false,false,false]
cntrl 33 [false,false,false,false,false,false]
digit 10 [false,false,false,true,false,false]
graph 94 [false,true,true,true,true,false]
lower 26 [false,false,false,false,false,false]
print 95 [false,true,true,true,true,false]
punct 32 [false,false,false,false,false,false]
space 6 [false,false,false,false,false,false]
upper 26 [false,false,true,false,false,false]
xdigit 22 [false,true,true,true,false,false]
