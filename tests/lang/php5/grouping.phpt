--TEST--
Indirect names take their offsets, and list() assigns from the right
--INI--
phtml.dialect=php5
--FILE--
<?php
class A {
    static $names = array('k' => 'never');
    public $x = 'property';
    static function m() { return 'static'; }
    function n() { return 'method'; }
}
$a = array('k' => 'v', 'p' => array('x'), 'f' => 'n'); $v = 'variable'; $o = new A; $names = array('k' => 'm');
echo $$a['k'], ' ', $o->$a['p'][0], ' ', $o->$a['f'](), ' ', A::$names['k'](), ' ', A::$names['k'], "\n";
$name = 'a';
echo ${$name}['k'], ' ', $o->{'x'}[0], "\n";
list($list[], list($list[], $list[]), , $list[]) = array(1, array(2, 3), 4, 5);
$i = 0;
list($b[$i++], $b[$i++]) = array('first', 'second');
list() = $b;
echo implode($list), json_encode($b);
--EXPECTF--
variable property method static never
v p
5321{"1":"second","0":"first"}
