--TEST--
Whole variables travel with their keys, and reading creates nothing
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
Function Show $v (
  $i = 0;
  while($i < Count($v)) { echo Key($v), "=", $v[], " "; $i++; }
  echo "\n";
);
$a["x"] = 1; $a["y"] = 2; $one["k"] = 9;
$b = $a; $b = ($one); Show($b);
$b["z"] = $a; $b[] = $one; Show($b);
$c = $a + 0; Show($c);
UnSet($a["x"]); $a["x"] = 3; Next($a); Show($a);
echo Key($a), Pos($b["z"]), Pos($b["none"]), "[", Prev($a); echo Prev($a), "]\n";
echo $w; $w += 2; $w += 2; echo $w, IsSet($never), Count(5), "\n";
$n = "a"; echo $$n["y"], "$$n[x]\n";
$$n[1] = 5;
$m[] = 2.5; $m[] = "10"; $m[] = 1; Sort($m); echo GetType($m[0]), " "; Show($m);
ARSort($a); Show($a);
$s[] = "zz"; $s[] = "aaa"; $s[] = "bbb"; echo Max($s), Min($s), "\n";
SetType($s[1], "integer"); echo GetType($s), GetType($s[1]), "\n";
>
--EXPECT--
k=9 y=2 
k=9 y=2 z=1 0=9 
0=1 
y=2 x=3 
x2-1[2]
400
23
<b><i>variables.php:</i> Sorry, variable array names not supported on line 15</b><br>
integer 0=1 1=2.5 2=10 
x=3 y=2 
aaazz
stringinteger
