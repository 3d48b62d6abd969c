--TEST--
interpolation converts each part in turn
--FILE--
<?php
class Loud { function __construct(public $t) {} function __toString() { echo "[$this->t]"; return $this->t; } }
$a = new Loud("a"); $n = 12; $f = 1.5; $l = ['k' => 'v', 3 => 'w'];
echo "$a $n {$f} $l[k] $l[3] {$l['k']} $a->t {$a}", "\n";
echo $a . "-" . $n . $f . true . null . $a, "\n";
echo <<<TEXT
      indented $n
        more
      TEXT, "\n";
echo strlen(eval('return "' . str_repeat('$n,', 200) . '";')), "\n";
$s = "ab"; $s .= $s; $s .= 3; $t = $s; $t .= "!"; echo $s, $t, "\n";
--EXPECT--
[a][a]a 12 1.5 v w v a a
[a][a]a-121.51a
indented 12
  more
600
abab3abab3!
