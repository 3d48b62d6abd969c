--TEST--
open_basedir holds against dots, links and loosening
--FILE--
<?php
$home = realpath(tempnam(sys_get_temp_dir(), 'b')); unlink($home); mkdir("$home/in", 0777, true); mkdir("$home/in2");
file_put_contents("$home/in2/secret", 's'); file_put_contents("$home/in/own", 'o'); symlink("$home/in2", "$home/in/out");
$cleaner = popen('cat; rm -r ' . escapeshellarg($home), 'w');
chdir("$home/in"); ini_set('open_basedir', "$home/in");
foreach (['own', '../in/own', '../in2/secret', 'out/secret', "$home/in2/secret"] as $path)
    echo json_encode([@file_get_contents($path), @is_file($path), (bool) @realpath($path), @touch($path)]), "\n";
var_dump(ini_set('open_basedir', $home), @symlink('../in2', 'new'), @rename('own', '../in2/given'), @mkdir('out/new'), @scandir('..'));
pclose($cleaner);
--EXPECT--
["o",true,true,true]
["o",true,true,true]
[false,false,false,false]
[false,false,false,false]
[false,false,false,false]
bool(false)
bool(false)
bool(false)
bool(false)
bool(false)
