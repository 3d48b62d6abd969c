--TEST--
??, ??= and ?-> evaluate only what they must
--FILE--
<?php
function say($x) { echo "<$x>"; return $x; }
$a = ['set' => 0, 'null' => null]; $none = null;
echo $a['set'] ?? say(1), $a['null'] ?? say(2), $a['no']['deep'] ?? say(3), $missing ?? say(4), "\n";
$a[say('set')] ??= say(5); echo $a[say('new')] ??= say(6), "\n";
var_dump($none?->a[say(7)]->b(say(8)), isset($none?->a), empty($none?->a));
echo 0 ?: say(9), "kept" ?: say(10), "\n";
--EXPECT--
0<2>2<3>3<4>4
<set><new><6>6
NULL
bool(false)
bool(true)
<9>9kept
