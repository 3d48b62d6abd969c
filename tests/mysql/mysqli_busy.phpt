--TEST--
While an answer is unread, other commands fail and a statement can be dropped, and the answer stays whole
--FILE--
<?php
$db = new mysqli(database: 'site');
$db->query('DROP PROCEDURE IF EXISTS two_results');
$db->query('CREATE PROCEDURE two_results() BEGIN SELECT 1; SELECT 2; END');

function attempt(string $name, Closure $act) {
    try {
        $act();
        echo " $name";
    } catch (mysqli_sql_exception $exception) {
        echo " $name:", $exception->getCode();
    }
}

function rest_of_query() {
    global $db;
    do $rows[] = $db->store_result()->fetch_row()[0]; while ($db->next_result());
    return $rows;
}

$answers = [
    'in the background' => [fn() => $db->query('SELECT 1', MYSQLI_ASYNC), fn() => $db->reap_async_query()->fetch_row()],
    'not taken' => [fn() => $db->real_query('SELECT 1'), rest_of_query(...)],
    'unbuffered' => [fn() => $db->query('SELECT 1 UNION SELECT 2', MYSQLI_USE_RESULT), fn($rows) => $rows->fetch_all()],
    'several' => [fn() => $db->multi_query('SELECT 1; SELECT 2'), rest_of_query(...)],
    'of a procedure' => [
        fn() => [$call = $db->prepare('CALL two_results()'), $call->execute()],
        fn($started) => [$started[0]->get_result()->fetch_row(), $started[0]->next_result(), $started[0]->get_result()->fetch_row()],
    ],
];
foreach ($answers as $name => [$start, $finish]) {
    $statement = $db->prepare('SELECT 7');
    $statement->execute();
    $statement->store_result();
    $started = $start();
    echo "$name:";
    attempt('query', fn() => $db->query('SELECT 8'));
    attempt('prepare', fn() => $db->prepare('SELECT 8'));
    attempt('execute', fn() => $statement->execute());
    $statement = null;
    echo ' ', json_encode($finish($started));
    $started = null;
    echo ' ', $db->query('SELECT 9')->fetch_row()[0], "\n";
}
--EXPECT--
in the background: query:2014 prepare:2014 execute:2014 ["1"] 9
not taken: query:2014 prepare:2014 execute:2014 ["1"] 9
unbuffered: query:2014 prepare:2014 execute:2014 [["1"],["2"]] 9
several: query:2014 prepare:2014 execute:2014 ["1","2"] 9
of a procedure: query:2014 prepare:2014 execute:2014 [[1],true,[2]] 9
