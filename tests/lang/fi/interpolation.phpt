--TEST--
Only literals are interpolated, and escapes are decoded on output
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
$a[0] = "zero"; $a[7] = "seven"; $b[0] = 7; $5 = "five";
echo "$a[007] $a[$b[0]] $a[x y] $a [7] $a[\"k\"] $5|a $ b|${a}|\\$a|$"; echo "\n";
echo "$" + "a", " \x41\1010\x\q", "\n";
echo "ends\0here"; echo "\n";
>
--EXPECT--
seven seven zero[x y] zero [7] zero["k"] five|a  b|{a}|\$a|$
$a AA0xq
ends
