--TEST--
Where an operator needs an int, text is read only up to its exponent
--INI--
phtml.dialect=php5
--FILE--
<?php
function each_way($text)
{
    $list = array(1000);
    $list[0] %= $text;
    echo $text % 7, " ", 1000 % $text, " ", $text | 0, " ", $text << 1, " ", $list[0], " ", $text + 0, "\n";
}
each_way("12e1");
each_way("12.0");
--EXPECT--
5 4 12 24 4 120
5 4 12 24 4 12
