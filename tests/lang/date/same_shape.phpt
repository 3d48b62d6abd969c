--TEST--
Dates of one shape are each read by their own digits
--FILE--
<?php
foreach (['1111', '1999', '2460', '11-11-11', '11-13-11', '11-11-41', '11:11', '25:11', '11/11/11', '13/11/11', '2011-111', '2011-400', '11.11.11', '31.12.99', '11 May 11', '41 May 11'] as $text) {
    $parts = date_parse($text);
    echo $text, ' ', json_encode([...array_values(array_slice($parts, 0, 6)), $parts['error_count']]), "\n";
}
--EXPECT--
1111 [false,false,false,11,11,0,0]
1999 [1999,false,false,false,false,false,0]
2460 [2460,false,false,false,false,false,0]
11-11-11 [2011,11,11,false,false,false,0]
11-13-11 [false,false,false,false,false,false,2]
11-11-41 [2011,11,4,false,false,false,1]
11:11 [false,false,false,11,11,0,0]
25:11 [false,false,false,5,11,0,1]
11/11/11 [2011,11,11,false,false,false,0]
13/11/11 [2011,3,11,false,false,false,1]
2011-111 [2011,1,111,false,false,false,0]
2011-400 [2011,4,1,false,false,false,2]
11.11.11 [false,false,false,11,11,11,0]
31.12.99 [1999,12,31,false,false,false,0]
11 May 11 [2011,5,11,false,false,false,0]
41 May 11 [2011,5,1,false,false,false,1]
