--TEST--
Statements before a parse error run, and display_errors adds the source line
--INI--
phtml.dialect=fi
display_errors=0
display_errors=1
--FILE--
<?$f = @FOpen("<none>", "r"); echo $phperrmsg, "\n";
FClose(7); echo "on\n";
$i = 1; while($i) { echo "once\n"; $a = (2 > 1); }>
never
--EXPECT--
fopen(<none>) - No such file or directory
<b><i>error_format.php:</i> Unable to find file identifier 7 on line 2</b><br>
<tt>FClose(7)<b><blink>; echo &quot;on\n&quot;;</blink></b></tt><br>
on
once
<b><i>error_format.php:</i> parse error on line 3</b><br>
<tt>$i = 1; while($i) { echo &quot;once\n&quot;; $a = (2 &gt;<b><blink> 1); }&gt;</blink></b></tt><br>
