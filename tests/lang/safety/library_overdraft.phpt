--TEST--
A library that passes memory_limit ends the script, and leaves its shutdown functions room
--INI--
memory_limit=8M
--FILE--
<?php
register_shutdown_function(fn() => print simplexml_load_string('<a>the end</a>'));
$lines = array_fill(0, 10000, str_repeat('a', 1000000));
curl_setopt(curl_init(), CURLOPT_HTTPHEADER, $lines);
for ($turn = 0; $turn < 2; $turn++) continue;
echo "not reached\n";
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %r\d{7}%r bytes) in %s on line %d
%Athe end
