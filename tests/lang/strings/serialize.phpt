--TEST--
serialize() and unserialize() keep references, identity and visibility
--FILE--
<?php
enum Level { case Low; }
class Point { public $x = 1.5; protected $y = null; private $z = 'z'; }
$point = new Point;
$list = [$point, $point, Level::Low, 'text' => "a\"b", [true, -7, INF]];
$list['alias'] = &$list['text'];
$text = serialize($list);
echo strtr($text, "\0", '~'), "\n";
$copy = unserialize($text);
$copy['alias'] = 'changed';
var_dump($copy[0] === $copy[1], $copy[0] == $point, $copy[2], $copy['text'], $copy[3]);
$loop = unserialize('a:1:{i:0;R:1;}');
var_dump(serialize($loop), is_array($loop[0][0][0]), unserialize('a:2:{i:0;s:4:"R:2;";i:1;i:2;}'));
--EXPECT--
a:6:{i:0;O:5:"Point":3:{s:1:"x";d:1.5;s:4:"~*~y";N;s:8:"~Point~z";s:1:"z";}i:1;r:2;i:2;E:9:"Level:Low";s:4:"text";s:3:"a"b";i:3;a:3:{i:0;b:1;i:1;i:-7;i:2;d:INF;}s:5:"alias";R:8;}
bool(true)
bool(true)
enum(Level::Low)
string(7) "changed"
array(3) {
  [0]=>
  bool(true)
  [1]=>
  int(-7)
  [2]=>
  float(INF)
}
string(12) "a:1:{i:0;N;}"
bool(true)
array(2) {
  [0]=>
  string(4) "R:2;"
  [1]=>
  int(2)
}
