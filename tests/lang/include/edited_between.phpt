--TEST--
A file that has been included is read again once it changes
--FILE--
<?php
$file = tempnam(sys_get_temp_dir(), 'edited');
file_put_contents($file, '<?php static $runs = 0; echo "old ", ++$runs, "\n";');
sleep(4); // Until then the file is too new to be known by its status.
include $file;
include $file;

$time = filemtime($file);
file_put_contents($file, '<?php static $runs = 0; echo "new ", ++$runs, "\n";');
touch($file, $time);
include $file;

unlink($file);
var_dump(@include $file);
--EXPECT--
old 1
old 1
new 1
bool(false)
