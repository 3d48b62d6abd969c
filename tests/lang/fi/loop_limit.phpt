--TEST--
Loops end once all of them together have tested the limit
--INI--
phtml.dialect=fi
display_errors=0
phtml.fi.loop_limit=3
--FILE--
<?while(1) { echo "x"; } while(0) { } while(1) { echo "y"; } echo "on">
--EXPECT--
xxx<b><i>loop_limit.php:</i> Program in infinite loop (exceeded PHP_LOOPLIMIT), aborting on line 1</b><br>
<b><i>loop_limit.php:</i> Program in infinite loop (exceeded PHP_LOOPLIMIT), aborting on line 1</b><br>
on
