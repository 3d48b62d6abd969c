--TEST--
A lost server has the code and the text that applications look for
--FILE--
<?php
mysqli_report(MYSQLI_REPORT_OFF);
$other = new mysqli(database: 'site');
$uses = [
    fn($link) => $link->query('SELECT 1') ?: $link,
    fn($link) => $link->prepare('SELECT 1') ?: $link,
    fn($link, $statement) => $statement->execute() ?: $statement,
];
foreach ($uses as $use) {
    $link = new mysqli(database: 'site');
    $statement = $link->prepare('SELECT 1');
    $other->query("KILL $link->thread_id");
    while ($other->query("SELECT 1 FROM information_schema.PROCESSLIST WHERE ID = $link->thread_id")->num_rows) usleep(1000);
    for ($try = 0; $try < 2; $try++) {
        $failed = $use($link, $statement);
        echo "$failed->errno $failed->error\n";
    }
}
--EXPECT--
2006 MySQL server has gone away
2006 MySQL server has gone away
2006 MySQL server has gone away
2006 MySQL server has gone away
2006 MySQL server has gone away
2006 MySQL server has gone away
