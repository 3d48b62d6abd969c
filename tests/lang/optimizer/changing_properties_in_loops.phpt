--TEST--
foreach sees the properties and elements that an object has at each turn
--FILE--
<?php
#[AllowDynamicProperties]
class Base {
    public $a = 1;
    private $secret = 'base';
    public int $unset;
    protected $b = 2;
    function listed() { foreach ($this as $name => $value) echo "$name=$value "; echo "\n"; }
}
class Derived extends Base { public $c = 3, $d = 4; private $own = 5; }
$object = new Derived;
$object->extra = 6;
$object->listed();
$shared = &$object->d;
foreach ($object as $name => $value) {
    echo "$name=$value ";
    if ($name === 'a') { $object->unset = 7; unset($object->c); $shared = 8; $object->added = 9; }
    $value = 0;
}
echo $shared, "\n";
foreach ($object as $outer) foreach ($object as $name => $inner) if ($outer === $inner) echo "$name ";
foreach (new Exception as $value) echo 'never';
echo "\n";
$array = SplFixedArray::fromArray(['a', 'b', 'c', 'd']);
foreach ($array as $index => $value) { echo "$index=$value "; $array[1] = 'B'; if ($index == 1) $array->setSize(3); }
echo "\n";
--EXPECT--
a=1 secret=base b=2 c=3 d=4 extra=6 
a=1 unset=7 d=8 extra=6 added=9 8
a unset d extra added 
0=a 1=B 2=c 
