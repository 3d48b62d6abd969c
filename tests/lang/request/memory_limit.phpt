--TEST--
Passing memory_limit drops the buffers and leaves room for shutdown functions
--INI--
memory_limit=4M
--FILE--
<?php
register_shutdown_function(fn() => print "shutdown\n");
ob_start();
echo "dropped";
for ($all = [];;) $all[] = str_repeat('x', 1000);
--EXPECTF--
Fatal error: Allowed memory size of 4194304 bytes exhausted (tried to allocate %d bytes) in %smemory_limit.php on line 5
shutdown
