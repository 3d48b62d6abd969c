--TEST--
The files store shrinks a file, refuses unknown IDs in strict mode and collects old files
--FILE--
<?php
ob_start();
mkdir($folder = sys_get_temp_dir() . '/files' . getmypid());
session_save_path($folder);
ini_set('session.gc_probability', 0);
foreach (['a long value', 'x'] as $value) {
    session_id('known');
    session_start();
    $_SESSION['v'] = $value;
    session_commit();
    echo file_get_contents("$folder/sess_known"), ' ', decoct(fileperms("$folder/sess_known")), "\n";
}
foreach (['../escape', 'known', 'unknown'] as $id) {
    session_id($id);
    echo json_encode([@session_start(['use_strict_mode' => $id !== '../escape']), session_id() === $id]), "\n";
    session_abort();
}
touch("$folder/sess_known", time() - 2000);
session_start();
var_dump(session_gc(), session_regenerate_id(true), session_destroy(), rmdir($folder));
--EXPECT--
v|s:12:"a long value"; 100600
v|s:1:"x"; 100600
[false,false]
[true,true]
[true,false]
int(1)
bool(true)
bool(true)
bool(true)
