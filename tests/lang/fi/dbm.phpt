--TEST--
dbm files are named by their path, and last between openings
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
echo @dbmOpen("db", "w"), dbmOpen("db", "c"), "\n";
echo dbmInsert("db", "a", "it\'s"), dbmInsert("db", "a", "x"), dbmReplace("db", "b", "it\'s"), "\n";
$f = FOpen("db", "w"); FClose($f);
echo StrLen(dbmFetch("db", "a")), StrLen(dbmFetch("db", "b")), @dbmOpen("./db", "w"), dbmClose("db"), "\n";
dbmOpen("db", "r");
$key = dbmFirstKey("db"); while($key) { $keys[] = $key; $key = dbmNextKey("db", $key); }
Sort($keys); echo "$keys[0]$keys[1]", Count($keys), dbmInsert("db", "c", 1), "[", dbmFetch("db", "c"); echo "]\n";
dbmOpen("db", "w"); echo dbmDelete("db", "a"), dbmDelete("db", "a"), dbmExists("db", "a"), dbmExists("db", "b"), "\n";
dbmOpen("db", "n"); echo dbmExists("db", "b"), dbmClose("db"), @dbmClose("db"), "\n";
dbmOpen("dbm.php", "r");
>
--EXPECT--
20
010
57350
ab2-1[]
0-101
00-1
<b><i>dbm.php:</i> dbm.php is not a GNU dbm file that this machine can read on line 11</b><br>
