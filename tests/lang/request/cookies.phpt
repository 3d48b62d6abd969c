--TEST--
The first cookie of a name wins, and a name cannot be mangled into a protected one
--COOKIE--
a=1; a=2;b.c=x%20y+z; d[k]=1; d[k]=2; e; ..Host-f=1; __Host-g=2; h%41=3
--FILE--
<?php
echo json_encode($_COOKIE), "\n";
--EXPECT--
{"a":"1","b_c":"x y+z","d":{"k":"2"},"e":"","__Host-g":"2","h%41":"3"}
