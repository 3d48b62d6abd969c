--TEST--
The mysql extension: queries, rows and fields
--INI--
phtml.dialect=php5
--FILE--
<?php
function show() { echo json_encode(func_get_args()), "\n"; }
mysql_select_db('site');
mysql_query('CREATE TEMPORARY TABLE pets (id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9), note TEXT)');
$name = mysql_real_escape_string("o'x");
show(mysql_query("INSERT INTO pets (name) VALUES ('$name'), ('Rex')"), mysql_insert_id(), mysql_affected_rows(), mysql_info());
$rows = mysql_query('SELECT * FROM pets');
show(get_resource_type($rows), mysql_num_rows($rows), mysql_numfields($rows), mysql_fetch_array($rows), mysql_fetch_lengths($rows));
show(mysql_fetch_assoc($rows), mysql_fetch_row($rows), mysql_data_seek($rows, 1), mysql_fetch_array($rows, MYSQL_NUM));
class Pet { private $name; function Pet($mark) { $this->label = $this->name . $mark; } }
show(mysql_result($rows, 0, 'pets.NAME'), mysql_fetch_object($rows, 'Pet', array('!')), mysql_result($rows, 1));
show(mysql_field_name($rows, 1), mysql_field_table($rows, 1), mysql_field_type($rows, 2), mysql_field_flags($rows, 0));
show(mysql_field_seek($rows, 1), mysql_fetch_field($rows));
show(@mysql_result($rows, 2), @mysql_result($rows, 0, 'x'), @mysql_field_len($rows, 3), @mysql_data_seek($rows, -1));
mysql_free_result($rows);
show(mysql_fetch_row($rows), mysql_fetch_row(mysql_query('SELECT * FROM missing')), mysql_errno(), mysql_error());
$stream = mysql_unbuffered_query('SELECT id FROM pets');
show(mysql_fetch_row($stream), mysql_result(mysql_query('SELECT 7'), 0), mysql_fetch_row($stream), mysql_query('SELECT 1; SELECT 2'));
show(mysql_field_name(mysql_list_fields('site', 'pets'), 2), is_resource(mysql_list_tables('site')), mysql_db_name(mysql_list_dbs(), 0));
--EXPECTF--
[true,1,2,"Records: 2  Duplicates: 0  Warnings: 0"]
["mysql result",2,3,{"0":"1","id":"1","1":"o'x","name":"o'x","2":null,"note":null},[1,3,0]]
[{"id":"2","name":"Rex","note":null},false,true,["2","Rex",null]]
["o'x",{"id":"2","note":null,"label":"Rex!"},"2"]
["name","pets","blob","not_null primary_key unsigned auto_increment"]
[true,{"name":"name","table":"pets","def":"","max_length":3,"not_null":0,"primary_key":0,"multiple_key":0,"unique_key":0,"numeric":0,"blob":0,"type":"string","unsigned":0,"zerofill":0}]
[false,false,false,false]

Warning: mysql_fetch_row(): %d is not a valid MySQL result resource in %s on line 16

Warning: mysql_fetch_row() expects parameter 1 to be resource, boolean given in %s on line 16
[false,null,1146,"Table 'site.missing' doesn't exist"]
[["1"],"7",false,false]
["note",true,"information_schema"]
