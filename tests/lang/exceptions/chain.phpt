--TEST--
finally chains exceptions, but never into a loop
--FILE--
<?php
function messages(Throwable $e) { do echo $e->getMessage(), ' '; while ($e = $e->getPrevious()); echo "\n"; }
try { try { throw new Exception('a'); } finally { throw new Error('b', 0, new Exception('c')); } } catch (Error $e) { messages($e); }
$inner = new Exception('inner');
try { try { throw new Exception('outer', 0, $inner); } finally { throw $inner; } } catch (Exception $e) { messages($e); }
echo str_replace(__FILE__, 'file', new RuntimeException('second', 0, new LogicException)), "\n";
$e = new ErrorException('m', 2, E_NOTICE, 'name');
var_dump($e->getSeverity(), $e->getFile(), $e->getLine());
--EXPECT--
b c a 
inner 
LogicException in file:6
Stack trace:
#0 {main}

Next RuntimeException: second in file:6
Stack trace:
#0 {main}
int(8)
string(4) "name"
int(0)
