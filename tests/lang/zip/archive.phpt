--TEST--
ZipArchive writes, changes, reads and extracts an archive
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

$zip = new ZipArchive;
file_put_contents('é b.txt', str_repeat('text ', 30000));
show($zip->open('a.zip'), $zip->open('é b.txt'), $zip->open('a.zip', ZipArchive::CREATE));
show($zip->addEmptyDir('empty'), $zip->addFromString('d/one', 'first'), $zip->addFile('é b.txt'), $zip->addFile('missing'),
    $zip->addFile('é b.txt', 'part', 1, 3), $zip->addFromString('secret', 'hidden'), $zip->addFromString('part', '', 0), $zip->getStatusString());
show($zip->addGlob('*.txt', 0, ['add_path' => 'g/']), $zip->addPattern('/\.txt$/', '.', ['add_path' => 'p/', 'remove_all_path' => true]) !== false);
show($zip->setEncryptionName('secret', ZipArchive::EM_AES_256, 'key'), $zip->setMtimeName('d/one', 1000000000),
    $zip->setArchiveComment('about'), $zip->setCommentIndex(1, 'note'), $zip->close(), decoct(fileperms('a.zip') & 0777) === decoct(0666 & ~umask()));
show($zip->open('a.zip', ZipArchive::CHECKCONS), count($zip), $zip->numFiles, $zip->comment, $zip->getCommentName('d/one'), $zip->statName('ONE', ZipArchive::FL_NOCASE | ZipArchive::FL_NODIR));
show($zip->getFromName('part'), $zip->getFromIndex(2, 7), $zip->getFromName('none'), $zip->getNameIndex(6), $zip->getNameIndex(99), $zip->getFromName('secret'), $zip->status);
show($zip->setPassword('key'), fread($zip->getStream('secret'), 99), file_get_contents('zip://a.zip#d/one'));
show($zip->extractTo('out/deep'), tree('out'), filemtime('out/deep/d/one'), md5_file('out/deep/é b.txt') === md5_file('é b.txt'));
show($zip->renameName('part', 'piece'), $zip->deleteName('secret'));
$zip = new ZipArchive;
show($zip->open('a.zip', ZipArchive::RDONLY), $zip->locateName('piece'), $zip->locateName('secret'), $zip->addFromString('x', 'y'), $zip->close());
show($zip->open('no/folder.zip', ZipArchive::CREATE), $zip->addFromString('x', 'y'), $zip->close(), $zip->status);
show($zip->open('a.zip', ZipArchive::OVERWRITE), $zip->close(), file_exists('a.zip'));
try { $zip->close(); } catch (ValueError $error) { echo $error->getMessage(); }
--EXPECT--
[9,19,true]
ZipArchive::addFile(): No such file or directory
[true,true,true,false,true,true,false,"File already exists"]
[["\u00e9 b.txt"],true]
[true,true,true,true,true,true]
[true,7,7,"about","note",{"name":"d/one","index":1,"crc":2456940119,"size":5,"mtime":1000000000,"comp_size":5,"comp_method":0,"encryption_method":0}]
["ext","text te",false,"p/\u00e9 b.txt",false,false,26]
[true,"hidden","first"]
[true,["out/deep/d/one","out/deep/d","out/deep/empty","out/deep/g/\u00e9 b.txt","out/deep/g","out/deep/p/\u00e9 b.txt","out/deep/p","out/deep/part","out/deep/secret","out/deep/\u00e9 b.txt","out/deep"],1000000000,true]
[true,true]
[true,3,false,false,true]
ZipArchive::close(): Failure to create temporary file: No such file or directory
[true,true,false,12]
[true,true,false]
Invalid or uninitialized Zip object
