--TEST--
A form past post_max_size is not parsed
--INI--
post_max_size=8
--POST--
a=123456789
--FILE--
<?php
var_dump($_POST);
--EXPECT--
Warning: PHP Request Startup: POST Content-Length of 11 bytes exceeds the limit of 8 bytes in Unknown on line 0
array(0) {
}
