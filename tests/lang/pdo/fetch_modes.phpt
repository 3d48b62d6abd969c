--TEST--
PDO gives rows in each fetch mode
--FILE--
<?php
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo $e::class, " ", $e->getCode(), " ", $e->getMessage(), "\n"; }
}
class Pet { public $id; public $kind; public $name; function __construct($tag = '') { echo "[$tag $this->name]"; } }
$db = new PDO('sqlite::memory:');
$db->exec("CREATE TABLE pets (id INTEGER PRIMARY KEY, kind TEXT, name TEXT)");
var_dump($db->exec("INSERT INTO pets (kind, name) VALUES ('Pet', 'Rex'), ('cat', ''), ('Pet', NULL)"), $db->lastInsertId());
$all = fn(...$mode) => $db->query('SELECT kind, id, name FROM pets')->fetchAll(...$mode);
foreach ([PDO::FETCH_ASSOC, PDO::FETCH_NUM, PDO::FETCH_BOTH, PDO::FETCH_OBJ, PDO::FETCH_NAMED, PDO::FETCH_COLUMN] as $style)
    foreach ([0, PDO::FETCH_GROUP, PDO::FETCH_UNIQUE] as $flag)
        attempt(fn() => $all($style | $flag));
attempt(fn() => $all(PDO::FETCH_COLUMN | PDO::FETCH_GROUP, 2));
attempt(fn() => $all(PDO::FETCH_COLUMN | PDO::FETCH_GROUP, 0));
attempt(fn() => $all(PDO::FETCH_CLASS, 'Pet', ['early']));
attempt(fn() => $all(PDO::FETCH_CLASS | PDO::FETCH_PROPS_LATE, 'Pet', ['late']));
attempt(fn() => $all(PDO::FETCH_CLASS | PDO::FETCH_CLASSTYPE));
attempt(fn() => $all(PDO::FETCH_FUNC, fn($kind, $id) => "$kind$id"));
attempt(fn() => $db->query('SELECT id, name FROM pets')->fetchAll(PDO::FETCH_KEY_PAIR));
attempt(fn() => $db->query('SELECT 1 a, 2 a, 3 a')->fetch(PDO::FETCH_NAMED));
attempt(fn() => $db->query('SELECT * FROM pets')->fetchObject('Pet', ['one']));
attempt(fn() => $db->query('SELECT * FROM pets', PDO::FETCH_INTO, new Pet)->fetch());
attempt(fn() => iterator_to_array($db->query('SELECT * FROM pets', PDO::FETCH_COLUMN, 2)));
foreach ([[PDO::FETCH_KEY_PAIR], [PDO::FETCH_LAZY], [PDO::FETCH_COLUMN, 9], [PDO::FETCH_COLUMN, -1], [PDO::FETCH_CLASS, 'None'],
          [PDO::FETCH_CLASS, 'stdClass', [1]], [PDO::FETCH_NUM, 1], [PDO::FETCH_FUNC], [PDO::FETCH_FUNC, 'none'], [9999]] as $mode)
    attempt(fn() => $all(...$mode));
$s = $db->query('SELECT * FROM pets');
attempt(fn() => $s->setFetchMode(PDO::FETCH_CLASS));
attempt(fn() => $s->fetch(PDO::FETCH_CLASS));
$row = $s->fetch(PDO::FETCH_LAZY);
print_r($row);
attempt(fn() => [$row->kind, $row[0], $row['name'], isset($row->none), $row->queryString]);
attempt(fn() => $row->kind = 1);
attempt(fn() => $s->queryString = 1);
$s->bindColumn(1, $id, PDO::PARAM_INT);
$s->bindColumn('kind', $kind, PDO::PARAM_LOB);
attempt(fn() => $s->bindColumn('none', $none));
$s->execute();
var_dump($s->fetch(PDO::FETCH_BOUND), $id, stream_get_contents($kind), $s->columnCount(), $s->rowCount());
attempt(fn() => [$s->getColumnMeta(0), $s->getColumnMeta(1)]);
$db->setAttribute(PDO::ATTR_CASE, PDO::CASE_UPPER);
$db->setAttribute(PDO::ATTR_ORACLE_NULLS, PDO::NULL_EMPTY_STRING);
$db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
$db->setAttribute(PDO::ATTR_DEFAULT_FETCH_MODE, PDO::FETCH_ASSOC);
attempt($all);
--EXPECT--
int(3)
string(1) "3"
[{"kind":"Pet","id":1,"name":"Rex"},{"kind":"cat","id":2,"name":""},{"kind":"Pet","id":3,"name":null}]
{"Pet":[{"id":1,"name":"Rex"},{"id":3,"name":null}],"cat":[{"id":2,"name":""}]}
{"Pet":{"id":3,"name":null},"cat":{"id":2,"name":""}}
[["Pet",1,"Rex"],["cat",2,""],["Pet",3,null]]
{"Pet":[[1,"Rex"],[3,null]],"cat":[[2,""]]}
{"Pet":[3,null],"cat":[2,""]}
[{"kind":"Pet","0":"Pet","id":1,"1":1,"name":"Rex","2":"Rex"},{"kind":"cat","0":"cat","id":2,"1":2,"name":"","2":""},{"kind":"Pet","0":"Pet","id":3,"1":3,"name":null,"2":null}]
{"Pet":[{"id":1,"1":1,"name":"Rex","2":"Rex"},{"id":3,"1":3,"name":null,"2":null}],"cat":[{"id":2,"1":2,"name":"","2":""}]}
{"Pet":{"id":3,"1":3,"name":null,"2":null},"cat":{"id":2,"1":2,"name":"","2":""}}
[{"kind":"Pet","id":1,"name":"Rex"},{"kind":"cat","id":2,"name":""},{"kind":"Pet","id":3,"name":null}]
{"Pet":[{"id":1,"name":"Rex"},{"id":3,"name":null}],"cat":[{"id":2,"name":""}]}
{"Pet":{"id":3,"name":null},"cat":{"id":2,"name":""}}
[{"kind":"Pet","id":1,"name":"Rex"},{"kind":"cat","id":2,"name":""},{"kind":"Pet","id":3,"name":null}]
{"Pet":[{"id":1,"name":"Rex"},{"id":3,"name":null}],"cat":[{"id":2,"name":""}]}
{"Pet":{"id":3,"name":null},"cat":{"id":2,"name":""}}
["Pet","cat","Pet"]
{"Pet":[1,3],"cat":[2]}
{"Pet":3,"cat":2}
{"Rex":["Pet"],"":["cat","Pet"]}
{"Pet":["Pet","Pet"],"cat":["cat"]}
[early Rex][early ][early ][{"id":1,"kind":"Pet","name":"Rex"},{"id":2,"kind":"cat","name":""},{"id":3,"kind":"Pet","name":null}]
[late ][late ][late ][{"id":1,"kind":"Pet","name":"Rex"},{"id":2,"kind":"cat","name":""},{"id":3,"kind":"Pet","name":null}]
[ Rex][ ][{"id":1,"kind":null,"name":"Rex"},{"id":2,"name":""},{"id":3,"kind":null,"name":null}]
["Pet1","cat2","Pet3"]
{"1":"Rex","2":"","3":null}
{"a":[1,2,3]}
[one Rex]{"id":1,"kind":"Pet","name":"Rex"}
[ ]{"id":1,"kind":"Pet","name":"Rex"}
["Rex","",null]
PDOException HY000 SQLSTATE[HY000]: General error: PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.
ValueError 0 PDOStatement::fetchAll(): Argument #1 ($mode) PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()
ValueError 0 Invalid column index
ValueError 0 PDOStatement::fetchAll(): Argument #2 must be greater than or equal to 0
TypeError 0 PDOStatement::fetchAll(): Argument #2 must be a valid class
ValueError 0 PDOStatement::fetchAll(): Argument #3 must be empty when class provided in argument #2 ($class) does not have a constructor
ArgumentCountError 0 PDOStatement::fetchAll() expects exactly 1 argument for the fetch mode provided, 2 given
ArgumentCountError 0 PDOStatement::fetchAll() expects exactly 2 argument for PDO::FETCH_FUNC, 1 given
TypeError 0 function "none" not found or invalid function name
ValueError 0 PDOStatement::fetchAll(): Argument #1 ($mode) must be a bitmask of PDO::FETCH_* constants
ArgumentCountError 0 PDOStatement::setFetchMode() expects at least 2 arguments for the fetch mode provided, 1 given
PDOException HY000 SQLSTATE[HY000]: General error: No fetch class specified
PDORow Object
(
    [queryString] => SELECT * FROM pets
    [id] => 2
    [kind] => cat
    [name] => 
)
["cat",2,"",false,"SELECT * FROM pets"]
Error 0 Cannot write to PDORow property
Error 0 Property queryString is read only
PDOException HY000 SQLSTATE[HY000]: General error: Did not find column name 'none' in the defined columns; it will not be bound
bool(true)
int(1)
string(3) "Pet"
int(3)
int(0)
[{"native_type":"integer","pdo_type":1,"sqlite:decl_type":"INTEGER","table":"pets","flags":[],"name":"id","len":-1,"precision":0},{"native_type":"string","pdo_type":2,"sqlite:decl_type":"TEXT","table":"pets","flags":[],"name":"kind","len":-1,"precision":0}]
[{"KIND":"Pet","ID":"1","NAME":"Rex"},{"KIND":"cat","ID":"2","NAME":null},{"KIND":"Pet","ID":"3","NAME":null}]
