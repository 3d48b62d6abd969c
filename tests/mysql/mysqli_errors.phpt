--TEST--
errors are thrown or returned as the report mode says
--FILE--
<?php
$db = new mysqli(database: 'site');
try { $db->query("SELECT * FROM absent"); } catch (mysqli_sql_exception $e) { echo $e->getCode(), $e->getSqlState(), $e->getMessage(), "\n"; }
mysqli_report(MYSQLI_REPORT_OFF);
var_dump($db->prepare("SELECT nothing"), $db->errno, $db->sqlstate, $db->query("SELECT 1; SELECT 2"), $db->affected_rows);
var_dump(@mysqli_connect(password: 'wrong'), mysqli_connect_errno());
$db->query("SELECT 1 + 'a'"); $w = $db->get_warnings(); echo $w->errno, json_encode($w->next()), "\n";
class Own extends mysqli { public $label = 'own'; function __construct() { parent::__construct(database: 'site'); } }
$own = new Own; var_dump($own->label, isset($own->insert_id), empty($own->error));
try { $own->errno = 1; } catch (Error $e) { echo $e->getMessage(); }
--EXPECT--
114642S02Table 'site.absent' doesn't exist
bool(false)
int(1054)
string(5) "42S22"
bool(false)
int(-1)
bool(false)
int(1045)
1292false
string(3) "own"
bool(true)
bool(true)
Cannot write read-only property Own::$errno
