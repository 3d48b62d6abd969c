--TEST--
sprintf() with bare %s and %d gives what a call gives
--FILE--
<?php
namespace App;
class Loud { function __toString() { echo '(text)'; return 'loud'; } }
class Broken { function __toString() { throw new \Exception('broken'); } }
function noted($value) { echo '(value)'; return $value; }
set_error_handler(function ($level, $message) { echo "[$message]"; });
foreach (['a', '12 a', 7, 2.5, null, true, [], new Loud] as $value) echo sprintf('%s|%d|100%%', $value, $value), "\n";
echo \sprintf('%s %s', new Loud, noted(1)), "\n";
$count = 1;
echo sprintf('%d %d %s', $count, $count++, $count), sprintf(' none %%'), "\n";
echo sprintf('%s%s%s%s%s%s%d%d', 1, 2, 3, 4, 5, 6, '7 a', '8 a'), sprintf(' %5d %2$s', 1, 2), "\n";
try { sprintf('%s %s %s', str_repeat('a', 2), new Broken, new Loud); } catch (\Exception $error) { echo $error->getMessage(), "\n"; }
try { sprintf('%s %s', 1); } catch (\Error $error) { echo $error->getMessage(), "\n"; }
try { sprintf('%s %', 1); } catch (\Error $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
a|0|100%
12 a|12|100%
7|7|100%
2.5|2|100%
|0|100%
1|1|100%
[Array to string conversion]Array|0|100%
(text)[Object of class App\Loud could not be converted to int]loud|1|100%
(value)(text)loud 1
1 1 2 none %
12345678     1 2
broken
3 arguments are required, 2 given
3 arguments are required, 2 given
