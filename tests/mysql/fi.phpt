--TEST--
PHP/FI's one connection, and its results by number
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
mysql_Connect("127.0.0.1", "site", "wrong");
echo @mysql("site", "select 1"), SubStr($phperrmsg, 0, 13), "\n";
mysql_Connect("127.0.0.1", "site", "site");
echo mysql("site", "create table fi (id int(4) zerofill primary key auto_increment, name varchar(9), price decimal(4,2))");
$name = AddSlashes("O'Neil");
echo mysql("site", "INSERT into fi (name, price) values ('$name', 2.5), (null, null)");
echo mysql_Insert_Id(), mysql_Affected_Rows(), mysql("site", "set @a = 1"), "\n";

$r = mysql("site", "select * from fi order by id");
echo $r, mysql_NumRows($r), mysql_NumFields($r), "\n";
echo mysql_Result($r, 0, "id") + 1, " ", mysql_Result($r, 0, "fi.price"), " ", mysql_Result($r, 0, "price") * 2;
echo " ", StrLen(mysql_Result($r, 0, "name")), mysql_Result($r, 1, "name"), mysql_Result($r, 2, "id"), "\n";
echo @mysql_Result($r, 0, 0), "\n";
mysql_FreeResult($r);
echo @mysql_NumRows($r), "\n";

$r = mysql_ListFields("site", "fi");
echo mysql_FieldName($r, 0), ",", mysql_FieldFlags($r, 0), ",", mysql_FieldLen($r, 0);
echo ",", mysql_FieldType($r, 0), ",", mysql_FieldType($r, 1), "\n";
$r = mysql_ListDBs();
echo mysql_DBName($r, mysql_NumRows($r) - 1), "\n";
$r = mysql_ListTables("site");
$i = 0;
while($i < mysql_NumRows($r)) { if(mysql_TableName($r, $i) == "fi") { echo "listed\n"; } $i++; }
@mysql_CreateDB("a`; b"); echo StrStr($phperrmsg, "to database"), "\n";
mysql_Close();
echo mysql("site", "drop table fi");
>
--EXPECT--
-1Access denied
0012-1
123
2 2.50 5.0000000000 7
-1
-1
id,primary key not null,4,long,var string
site
listed
to database 'a`; b'
0
