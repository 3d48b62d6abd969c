--TEST--
serialize() writes declared properties, and knows the first object when it comes again
--FILE--
<?php
function show($value) { echo strtr(serialize($value), "\0", '~'), "\n"; }
class Base { private $own = 'base'; protected $shared = 1.5; }
class Point extends Base { private $own = 'point'; public int $unset; public $first, $second; }
class Sleeper { private $secret = 1; protected $kept = 2; public $lost = 3; function __sleep() { return ['secret', 'kept']; } function __wakeup() { echo "awake\n"; } }
class Failing { function __serialize() { throw new Exception('refused'); } }

$point = new Point;
show($point);
$point->first = $point;
$point->second = [$point, new Point];
show($point);
$point->first = 1;
$point->second = &$point->first;
show($point);
show([&$point->first, $point, &$point->first, $point]);
unset($point->second);
show($point);
$point->first = new Sleeper;
show(unserialize(serialize([$point, $point->first])));
$point->first = new Failing;
try {
    show($point);
} catch (Exception $exception) {
    echo $exception->getMessage(), "\n";
}
class Hooked { public $backed = 1 { get => $this->backed + 1; } public $virtual { get => 3; } }
show(new Hooked);
show(unserialize('O:8:"stdClass":2:{s:4:"' . "\0*\0a" . '";i:1;i:5;i:2;}'));
--EXPECT--
O:5:"Point":5:{s:9:"~Base~own";s:4:"base";s:9:"~*~shared";d:1.5;s:10:"~Point~own";s:5:"point";s:5:"first";N;s:6:"second";N;}
O:5:"Point":5:{s:9:"~Base~own";s:4:"base";s:9:"~*~shared";d:1.5;s:10:"~Point~own";s:5:"point";s:5:"first";r:1;s:6:"second";a:2:{i:0;r:1;i:1;O:5:"Point":5:{s:9:"~Base~own";s:4:"base";s:9:"~*~shared";d:1.5;s:10:"~Point~own";s:5:"point";s:5:"first";N;s:6:"second";N;}}}
O:5:"Point":5:{s:9:"~Base~own";s:4:"base";s:9:"~*~shared";d:1.5;s:10:"~Point~own";s:5:"point";s:5:"first";i:1;s:6:"second";R:5;}
a:4:{i:0;i:1;i:1;O:5:"Point":5:{s:9:"~Base~own";s:4:"base";s:9:"~*~shared";d:1.5;s:10:"~Point~own";s:5:"point";s:5:"first";R:2;s:6:"second";R:2;}i:2;R:2;i:3;r:3;}
O:5:"Point":4:{s:9:"~Base~own";s:4:"base";s:9:"~*~shared";d:1.5;s:10:"~Point~own";s:5:"point";s:5:"first";i:1;}
awake
a:2:{i:0;O:5:"Point":5:{s:9:"~Base~own";s:4:"base";s:9:"~*~shared";d:1.5;s:10:"~Point~own";s:5:"point";s:5:"first";O:7:"Sleeper":2:{s:15:"~Sleeper~secret";i:1;s:7:"~*~kept";i:2;}s:6:"second";N;}i:1;r:6;}
refused
O:6:"Hooked":1:{s:6:"backed";i:1;}
O:8:"stdClass":2:{s:4:"~*~a";i:1;s:1:"5";i:2;}
