--TEST--
Parsing HTML stops once the tree is far past memory_limit
--INI--
memory_limit=16M
--FILE--
<?php
$source = '<body>' . str_repeat('<br/>', 1200000) . '</body>';
$before = getrusage()['ru_maxrss'];
register_shutdown_function(fn() => var_dump(getrusage()['ru_maxrss'] - $before < 100000));
new DOMDocument()->loadHTML($source);
echo "not reached\n";
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted %s on line 5
%Abool(true)
