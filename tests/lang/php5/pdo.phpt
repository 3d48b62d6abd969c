--TEST--
PDO reports by return value, and gives text
--INI--
phtml.dialect=php5
--FILE--
<?php
$database = new PDO('sqlite::memory:');
var_dump($database->query('nonsense'), $database->query('SELECT 1')->fetchColumn());
--EXPECTF--
bool(false)
string(1) "1"
