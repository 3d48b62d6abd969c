--TEST--
Extraction stays in its folder, and archives keep to open_basedir and memory_limit
--INI--
memory_limit=32M
--FILE--
<?php
set_error_handler(function ($level, $message) { echo str_replace(getcwd(), '.', $message), "\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES), "\n"; }
unlink($root = tempnam(sys_get_temp_dir(), 'zip'));
mkdir($root);
chdir($root);
function tree(string $folder): array {
    $all = [];
    foreach (glob("$folder/*") as $path) $all = [...$all, ...(is_dir($path) && !is_link($path) ? tree($path) : []), $path];
    return $all;
}
register_shutdown_function(function () use ($root) {
    foreach ([...tree($root), $root] as $path) is_dir($path) && !is_link($path) ? rmdir($path) : unlink($path);
});

mkdir('site/out', 0777, true);
mkdir('neighbour');
file_put_contents('neighbour/file', 'theirs');
symlink('../../neighbour', 'site/out/folder');
symlink('../../neighbour/file', 'site/out/link');
$zip = new ZipArchive;
$zip->open('site/a.zip', ZipArchive::CREATE);
foreach (['../../up', '/absolute', 'a/../../b', 'folder/file', 'link'] as $name) $zip->addFromString($name, 'ours');
$zip->close();
$zip->open('site/a.zip');
show($zip->extractTo('site/out', ['../../up', '/absolute', 'a/../../b']), tree('site/out'));
show($zip->extractTo('site/out', 'folder/file'), $zip->extractTo('site/out', 'link'), file_get_contents('neighbour/file'));
$zip->close();

file_put_contents('site/many.zip', "PK\6\6" . pack('PvvVVPPPP', 44, 45, 45, 0, 0, 1 << 30, 1 << 30, 0, 0)
    . "PK\6\7" . pack('VPV', 0, 0, 1) . "PK\5\6" . str_repeat("\xff", 16) . "\0\0");
show($zip->open('site/many.zip') === ZipArchive::ER_MEMORY);

foreach (['site/out/folder', 'site/out/link'] as $link) unlink($link);
ini_set('open_basedir', $root);
set_error_handler(function ($level, $message) { echo strstr($message, '.', true), "\n"; });
show($zip->open("$root.zip", ZipArchive::CREATE), $zip->open('site/a.zip'), $zip->addFile("$root.txt"), $zip->extractTo("$root.out"));
--EXPECT--
[true,["site/out/absolute","site/out/b","site/out/folder","site/out/link","site/out/up"]]
ZipArchive::extractTo(./site/out/folder/file): Failed to open stream: Not a directory
ZipArchive::extractTo(./site/out/link): Failed to open stream: Too many levels of symbolic links
[false,false,"theirs"]
[true]
ZipArchive::open(): open_basedir restriction in effect
ZipArchive::addFile(): open_basedir restriction in effect
ZipArchive::extractTo(): open_basedir restriction in effect
[false,true,false,false]
