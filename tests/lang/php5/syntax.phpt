--TEST--
The syntax that PHP 7 and 8 dropped or changed
--INI--
phtml.dialect=php5
--FILE--
<?php
$s = "abc"; $o = (object) array('p' => "xyz", 'q' => array("uv"));
$s{1} = 'B';
echo $s{0}, "{$s{1}}", $o->p{2}, $o->q[0]{1}, "$s{0}", "\n";
var_dump((real) "1.5", (unset) $s, 018, "\u{41}");
echo true ? 'a' : true ? 'b' : 'c', "\n";
echo "1" . 2 + 3, "\n";
function twice($a, $a) { return $a; }
function fn($match) { return $match; }
function goto($page) { return $page; }
class Object {} class String {} class Enum { const readonly = 4; }
function match(string $s) { return get_class($s); }
echo twice(1, 2), fn(3), Enum::readonly, goto(5), match(new String), "\n";
echo <<<END
  END
END of it
END;
switch (1) { default: echo "first"; break; default: echo "\nlast\n"; }
for ($i = 0; $i < 2; $i++) foreach (array(1, 2) as $depth) { echo $i, $depth; continue $depth; }
function counter() { static $n = 1; static $n = 5; return $n++; }
echo "\n", counter(), counter(), "\n";
var_dump(@eval('"$a[$b{]";'), @eval('"$a[b}]";'));
if (false) break;
break;
--EXPECTF--
aBzvaBc{0}
float(1.5)
NULL
int(1)
string(6) "\u{41}"
b
15
2345String
  END
END of it
last
01021112
56
bool(false)
bool(false)

Fatal error: Cannot break/continue 1 level in %s on line 24
