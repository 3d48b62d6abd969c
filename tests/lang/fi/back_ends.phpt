--TEST--
A back end that is gone is named, and the page carries on
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?echo msql("db", "select 1"), "\n"; echo @pg_Connect("", "", "", "", "db"), $phperrmsg, "\n";
SnmpGet(1); Function SqlConnect ( return "own"; ); echo SqlConnect()>
--EXPECT--
<b><i>back_ends.php:</i> No mSQL support on line 1</b><br>
-1
0No Postgres95 support
<b><i>back_ends.php:</i> No SNMP support on line 2</b><br>
own
