--TEST--
A function exists once it is passed, and binds its arguments from the right
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
Early();
if(0) { Function Early ( return "skipped"; ); } elseif(Early() == "skipped") { echo "defined\n"; }
Function Pair $a $b ( return "[$a|$b]"; );
echo Pair(1), Pair(1 2, 3), "\n";
Function Pair ( );
$kept = "kept"; $kept = Pair(); echo $kept, Pair(), "\n";
Function trim $s ( switch(1) { case 1; return $s; } );
switch(5) { case trim(4); echo "no"; break; case 5; echo trim("own trim\n"); }
Function Fill $list ( global $made; $made = $list; static $n[1] = 5; static $n[2] = 6; $n[1]++; return $n[1] + $n[2]; );
$l[] = "p"; $l[] = "q"; echo Fill($l), Fill($l), $made[1], "\n";
Function Local $v ( Eval("\$v += 1;"); return $v; );
echo Local(1), strpos("a", "a");
>
--EXPECT--
<b><i>functions.php:</i> No function named Early on line 2</b><br>
defined
[|1][2|3]
kept
own trim
1213q
<b><i>functions.php:</i> No function named strpos on line 13</b><br>
2
