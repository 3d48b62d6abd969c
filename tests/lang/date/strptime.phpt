--TEST--
strptime() gives the fields that it read and the rest of the text
--FILE--
<?php
echo json_encode([@strptime('03/Oct/2004 15:54:19 later', '%d/%b/%Y %H:%M:%S'), @strptime('7', '%H'), @strptime('x', '%Y')]);
--EXPECT--
[{"tm_sec":19,"tm_min":54,"tm_hour":15,"tm_mday":3,"tm_mon":9,"tm_year":104,"tm_wday":0,"tm_yday":276,"unparsed":" later"},{"tm_sec":0,"tm_min":0,"tm_hour":7,"tm_mday":0,"tm_mon":0,"tm_year":0,"tm_wday":0,"tm_yday":0,"unparsed":""},false]
