--TEST--
A new file that has been included for a while still shows a rewrite that keeps its size and time
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), "template");
foreach (["a", "b", "c"] as $letter) {
    $time = filemtime($path);
    file_put_contents($path, "<?php return '$letter';");
    touch($path, $time);
    $seen = "";
    for ($turn = 0; $turn < 6; $turn++) {
        $seen .= include $path;
        usleep(30000);
    }
    echo $seen, "\n";
}
unlink($path);
--EXPECT--
aaaaaa
bbbbbb
cccccc
