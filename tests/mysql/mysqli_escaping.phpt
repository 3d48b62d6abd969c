--TEST--
an escaped value stays text in every character set and SQL mode
--FILE--
<?php
$db = new mysqli(database: 'site');
echo $db->character_set_name() === $db->query("SELECT @@global.character_set_server")->fetch_column() ? "the server's\n" : "another\n";
foreach (['', 'NO_BACKSLASH_ESCAPES'] as $mode) {
    $db->query("SET sql_mode = '$mode'");
    foreach (['latin1', 'utf8mb4', 'gbk', 'big5', 'sjis'] as $charset) {
        $db->set_charset($charset);
        foreach (["\xbf' OR 1 -- ", "\x95\x5c'", "a\0\n\\'\""] as $text)
            echo (int) ($db->query("SELECT HEX(_binary'" . $db->real_escape_string($text) . "')")->fetch_column() === strtoupper(bin2hex($text)));
    }
}
--EXPECT--
the server's
111111111111111111111111111111
