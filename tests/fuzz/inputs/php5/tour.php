<? class A { var $a = 'x'; function A(&$b) { $this->a{0} = $b; } function f() { return $this; } }
$o =& new A(&$n); list($a[], list($b)) = split(',', ereg_replace('(a|b)+', '\\1,', 'ab')); $$a[0] = A::f() . WORD + 1;
while (list($k, $v) = each($GLOBALS)) continue $n; $f = create_function('$a', 'return $a / 0;');
echo preg_replace('/[\w-.]/e', '$f("\\0")', 'a.'), strlen(array()), money_format('%i', 1); parse_str('a[]=1');
