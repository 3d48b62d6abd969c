--TEST--
Fields past max_input_vars and max_input_nesting_level are dropped
--INI--
max_input_vars=3
max_input_nesting_level=2
--FILE--
<?php
parse_str('a[][]=1&b[]=1&b[][][]=2', $fields);
echo json_encode($fields), "\n";
parse_str('a=1&b=2&c=3&d=4', $fields);
echo json_encode($fields), "\n";
--EXPECTF--
{"a":[["1"]]}

Warning: parse_str(): Input variables exceeded 3. To increase the limit change max_input_vars in php.ini. in %sinput_limits.php on line 4
{"a":"1","b":"2","c":"3"}
