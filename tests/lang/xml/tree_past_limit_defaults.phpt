--TEST--
Parsing stops once the attributes from a DTD are far past memory_limit
--INI--
memory_limit=16M
--FILE--
<?php
$source = '<!DOCTYPE a [<!ATTLIST b c CDATA "' . str_repeat('x', 1000000) . '">]><a>' . str_repeat('<b/>', 500) . '</a>';
$before = getrusage()['ru_maxrss'];
register_shutdown_function(fn() => var_dump(getrusage()['ru_maxrss'] - $before < 100000));
new DOMDocument()->loadXML($source, LIBXML_DTDATTR);
echo "not reached\n";
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted %s on line 5
%Abool(true)
