--TEST--
Headers are replaced, added and removed until output starts
--INI--
expose_php=0
--EXPECTHEADERS--
Status: 302 Found
X-Late: yes
--FILE--
<?php
ob_start();
header('X-A: 1');
header('x-a: 2');
header('X-B: 1');
header('X-B: 2', false);
header('X-C: 1');
header_remove('x-c');
header("X-D: 1\r\nX-E: 2");
header('Content-Type: text/plain');
header('Location: /next');
header_register_callback(fn() => header('X-Late: yes'));
echo join("\n", headers_list()), "\n", http_response_code(), "\n";
ob_end_flush();
header('X-F: 1');
var_dump(headers_sent($file, $line), $line);
--EXPECTF--
Warning: Header may not contain more than a single header, new line detected in %sheaders.php on line 9
x-a: 2
X-B: 1
X-B: 2
Content-type: text/plain;charset=UTF-8
Location: /next
302

Warning: Cannot modify header information - headers already sent by (output started at %sheaders.php:14) in %sheaders.php on line 15
bool(true)
int(14)
