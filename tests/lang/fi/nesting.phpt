--TEST--
Nesting past the limit is a parse error
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?$i = 0; while($i < 300) { $open += "("; $index += "$" + "a["; $i++; }
SetErrorReporting(0);
Eval($open); echo $phperrmsg, "\n"; UnSet($phperrmsg);
Eval("echo \"" + $index + "\";"); echo $phperrmsg;
>
--EXPECT--
parse error: brackets or blocks are nested too deeply
parse error: brackets or blocks are nested too deeply
