<?php
// Connections, statements and results of mysqli. It needs the database `site` at the mysqli.default_ settings.

require __DIR__ . '/../../extension_acts.php';
require __DIR__ . '/../../queries.php';

if (!ini_get('mysqli.default_socket')) exit("Set mysqli.default_socket to a server that is only for this.\n");

function link_up() {
    $link = Extensions::note(new mysqli(pick(['localhost', 'p:localhost']), database: 'site'));
    $link->query(TABLE);
    return $link;
}
function a_link() { return Extensions::any('mysqli') ?? link_up(); }

function statement() {
    $statement = Extensions::note(a_link()->prepare(pick(QUERIES)));
    if ($statement->param_count) $statement->bind_param(str_repeat(pick(['s', 'b', 'i']), $statement->param_count), ...slots($statement->param_count));
    return $statement;
}

function slots(int $count) {
    for ($slots = []; $count--;) $slots[] = &Heap::$slots[mt_rand(0, 3)];
    return $slots;
}

link_up()->query(PROCEDURE);

return [
    ...new Extensions(['mysqli'], [
        ' query$' => QUERIES,
        'change_user (username|password)|database$' => ['site'],
        ' (hostname|port|socket|username|password)$' => [null],
        ' charset$' => ['latin1', 'utf8mb4', 'wrong'],
        ' types$' => ['s', 'b', 'ii', 'sd'],
        ' class$' => ['Word', 'stdClass'],
        ' result_mode$' => [MYSQLI_STORE_RESULT, MYSQLI_USE_RESULT, MYSQLI_ASYNC],
        ' (micro)?seconds$' => [0],
    ], '/debug|refresh|kill|ssl_set/')->acts(),
    fn() => mt_rand(0, 3) || link_up(),
    fn() => Extensions::note(a_link()->query(pick(QUERIES), pick([MYSQLI_STORE_RESULT, MYSQLI_USE_RESULT]))),
    fn() => a_link()->multi_query(pick(QUERIES)),
    fn() => statement(),
    fn() => statement()->execute(),
    fn() => ($statement = Extensions::any('mysqli_stmt'))->bind_result(...slots($statement->field_count)),
    fn() => Extensions::note(Extensions::any('mysqli_stmt')->{pick(['execute', 'fetch', 'fetch', 'get_result'])}()),
];
