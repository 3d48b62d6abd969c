--TEST--
Formats follow C, and stop with their last value
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
echo "%+05d|%#x|%u|%lu|%%|%-3c|%G|%%\n" 42, 255, -1, -1, 65;
echo "%s and %s\n" "a\tb"; echo "%d\n" (-1); echo "a1" -1, "\n";
echo StrLen(Sprintf("\n%s", "\n")), "\n";
echo "%05s\n" "x";
>
--EXPECT--
+0042|0xff|4294967295|18446744073709551615|%|A  |%G|%%
a	b and %s
-1
a
3
<b><i>formats.php:</i> Invalid conversion %05s in a format on line 5</b><br>
%05s
