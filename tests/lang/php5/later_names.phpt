--TEST--
A script may take the names that PHP gained after 5.2
--INI--
phtml.dialect=php5
--FILE--
<?php
function hex2bin($text) { return 'own hex2bin'; }
class Generator { function Generator() { echo "own Generator\n"; } }
echo str_starts_with('ab', 'a') ? 'built in' : '', "\n";
if (!function_exists('str_contains')) { function str_contains() { return 'own str_contains'; } }
echo hex2bin('41'), "\n", str_contains('a', 'a'), "\n", lcfirst('ABC'), "\n";
new Generator;
function __autoload($name) { eval("class $name { public \$own = 'autoloaded'; }"); }
$error = new Error;
echo $error->own, "\n";
$outer = new Exception('outer', 0, new Exception('inner'));
echo $outer->getPrevious()->getMessage(), "\n";
eval('function strlen() {}');
--EXPECTF--
built in
own hex2bin
own str_contains
aBC
own Generator
autoloaded
inner

Fatal error: Cannot redeclare strlen() in %s
