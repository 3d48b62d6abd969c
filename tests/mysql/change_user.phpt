--TEST--
Changing the user closes the link's statements, and fails on a link that has lost its server
--FILE--
<?php
function attempt(Closure ...$uses): void
{
    foreach ($uses as $use) {
        try {
            var_dump($use());
        } catch (Error $error) {
            echo $error->getMessage(), "\n";
        } catch (mysqli_sql_exception) {
            echo "failed\n";
        }
    }
}

$link = new mysqli(database: 'site');
$change = fn() => $link->change_user(ini_get('mysqli.default_user'), ini_get('mysqli.default_pw'), 'site');
$statement = $link->prepare('SELECT ?');
attempt($change, fn() => $statement->send_long_data(0, 'text'), fn() => $statement->next_result());
attempt(fn() => $link->query('SELECT 7')->fetch_column());
attempt(fn() => $link->query('KILL CONNECTION_ID()'), $change, $change);
--EXPECT--
bool(true)
mysqli_stmt object is already closed
mysqli_stmt object is already closed
string(1) "7"
failed
failed
failed
