--TEST--
Mathematics, random numbers and dates
--INI--
phtml.dialect=fi
display_errors=0
date.timezone=Europe/Paris
--FILE--
<?
echo Sqrt(-4), " ", Abs("-3x"), " [", DecBin(-1); echo "] ", BinDec("1x1"), " ", GetRandMax(); echo "\n";
echo Rand(), " "; Srand(1); echo Rand(), "\n";
$t = MkTime(3, 4, 5, 2, 1, 98); echo $t, " ", Date("[h] z \Y j", $t), " ", GmDate("H", $t); echo "\n";
echo GetType(Date("d.m", $t)), CheckDate(2, 29, 0), CheckDate(2, 29, 96), EReg("^0\.[0-9]{8} [0-9]+$", MicroTime()), "\n";
echo Date("M d", MkTime(0, 0, 0, 13, 1, 1997));
>
--EXPECT--
0 3 [] 5 2147483648
0 89400484
886298645 [ 3] 031 Y j 02
string011
<b><i>mathematics.php:</i> Month argument to MkTime is not between 1 and 12 on line 6</b><br>
Jan 01
