--TEST--
getopt() reads short and long options up to the first other word
--ARGS--
-ab -c one -ctwo -d --long=x --long y --maybe --flag -z -1 rest -a
--FILE--
<?php
echo json_encode(getopt('abc:d::1', ['long:', 'maybe::', 'flag'], $rest)), " $rest\n";
--EXPECT--
{"a":false,"b":false,"c":["one","two"],"d":false,"long":["x","y"],"maybe":false,"flag":false,"1":false} 13
