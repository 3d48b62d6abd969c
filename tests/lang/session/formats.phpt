--TEST--
Each serializer writes PHP's bytes and reads them back, references included
--FILE--
<?php
ob_start();
mkdir($folder = sys_get_temp_dir() . '/formats' . getmypid());
foreach (['php', 'php_binary', 'php_serialize'] as $format) {
    session_id('abc');
    session_start(['save_path' => $folder, 'serialize_handler' => $format]);
    $_SESSION = ['list' => [1, 2.5], 'object' => $object = new stdClass, 'again' => $object];
    $_SESSION['alias'] = &$_SESSION['list'];
    session_write_close();
    echo addcslashes(file_get_contents("$folder/sess_abc"), "\0..\37"), "\n";
    session_start();
    $_SESSION['alias'][] = 3;
    echo json_encode([$_SESSION['list'], $_SESSION['object'] === $_SESSION['again']]), "\n";
    session_destroy();
}
var_dump(rmdir($folder));
--EXPECT--
list|a:2:{i:0;i:1;i:1;d:2.5;}object|O:8:"stdClass":0:{}again|r:4;alias|R:1;
[[1,2.5,3],true]
\004lista:2:{i:0;i:1;i:1;d:2.5;}\006objectO:8:"stdClass":0:{}\005againr:4;\005aliasR:1;
[[1,2.5,3],true]
a:4:{s:4:"list";a:2:{i:0;i:1;i:1;d:2.5;}s:6:"object";O:8:"stdClass":0:{}s:5:"again";r:5;s:5:"alias";R:2;}
[[1,2.5,3],true]
bool(true)
