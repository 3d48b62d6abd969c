--TEST--
keys, properties and globals that are missing read the same on the quick paths
--FILE--
<?php
class Magic { public function __isset($name) { echo "isset($name) "; return false; } }
function look($array, $key, $object, $name) {
    return json_encode([isset($array[$key]), isset($array['k']['j']), $array['k'] ?? 'none', empty($array[$key]), empty($unset),
                        isset($object->p), $object->$name ?? 'none', $GLOBALS['later'] ?? 'none']);
}
for ($round = 0; $round < 2; $round++) {
    echo look([7 => 1, 'x' => 2], '7', new stdClass, 'p'), "\n";
    echo look([5], '0', (object) ['p' => 3], 'p'), "\n";
    echo look(null, 'k', new Magic, 'q'), "\n";
    echo look('text', 3, 12, 'p'), "\n";
    echo look(['k' . $round => 1, 'k' => ['j' => 0]], "k$round", null, 'p'), "\n";
    $later = 'set';
}
$list = [];
$list['12'] = 'index';
$list['a']['b'] = 'nested';
unset($list['12'], $list['absent']);
$list[] = 'next';
var_dump($list);
--EXPECT--
[true,false,"none",false,true,false,"none","none"]
[true,false,"none",false,true,true,3,"none"]
isset(p) isset(q) [false,false,"none",true,true,false,"none","none"]
[true,false,"none",false,true,false,"none","none"]
[true,true,{"j":0},false,true,false,"none","none"]
[true,false,"none",false,true,false,"none","set"]
[true,false,"none",false,true,true,3,"set"]
isset(p) isset(q) [false,false,"none",true,true,false,"none","set"]
[true,false,"none",false,true,false,"none","set"]
[true,true,{"j":0},false,true,false,"none","set"]
array(2) {
  ["a"]=>
  array(1) {
    ["b"]=>
    string(6) "nested"
  }
  [13]=>
  string(4) "next"
}
