--TEST--
A file that was just written is included again and again, and each rewrite of the same size shows
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), "template");
foreach (["a", "b", "c"] as $letter) {
    file_put_contents($path, "<?php return '$letter';");
    $seen = "";
    for ($turn = 0; $turn < 6; $turn++)
        $seen .= include $path;
    echo $seen, "\n";
}
unlink($path);
var_dump(@include $path);
--EXPECT--
aaaaaa
bbbbbb
cccccc
bool(false)
