<?php
// PDO's connections and statements on MySQL. It needs the database `site` at pdo_mysql.default_socket.

require __DIR__ . '/../../extension_acts.php';
require __DIR__ . '/../../queries.php';

if (!ini_get('pdo_mysql.default_socket')) exit("Set pdo_mysql.default_socket to a server that is only for this.\n");

const SOURCE = 'mysql:dbname=site';

function link_up() {
    $options = [PDO::ATTR_PERSISTENT, PDO::ATTR_EMULATE_PREPARES, Pdo\Mysql::ATTR_USE_BUFFERED_QUERY];
    $link = Extensions::note(PDO::connect(SOURCE, 'site', 'site', array_map(fn() => (bool) mt_rand(0, 1), array_flip($options))));
    $link->setAttribute(PDO::ATTR_ERRMODE, mt_rand(0, 2));
    $link->exec(TABLE);
    return $link;
}
function a_link() { return Extensions::any('PDO') ?? link_up(); }

link_up()->exec(PROCEDURE);

return [
    ...new Extensions(['PDO', 'pdo_mysql'], [
        ' (query|statement)$' => QUERIES,
        ' dsn$' => [SOURCE],
        ' (username|password)$' => ['site'],
        ' class$' => ['Word', 'stdClass'],
        ' (mode|fetchMode)$' => [...range(1, 12), PDO::FETCH_GROUP | PDO::FETCH_NUM],
        ' attribute$' => [...range(0, 20), ...range(1000, 1008)],
        ' (param|column)$' => [0, 1, 2, 'a'],
    ], '/debugDump/')->acts(),
    fn() => mt_rand(0, 3) || link_up(),
    fn() => Extensions::note(a_link()->query(pick(QUERIES))),
    fn() => Extensions::note(a_link()->prepare(pick(QUERIES)))->execute(pick([null, [new Word], [1, 2]])),
    fn() => Extensions::any('PDOStatement')->{pick(['execute', 'fetch', 'fetch', 'nextRowset'])}(),
];
