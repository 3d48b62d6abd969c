--TEST--
An entry with new contents can be described after its other changes have cancelled out
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'zip');
$zip = new ZipArchive;
$zip->open($path, ZipArchive::OVERWRITE);
$zip->addFromString('mimetype', 'old');
$zip->setCompressionName('mimetype', ZipArchive::CM_STORE);
$zip->close();

$zip->open($path);
$zip->addFromString('mimetype', 'application/epub+zip');
$zip->setCompressionName('mimetype', ZipArchive::CM_STORE);
var_dump($zip->statName('mimetype')['size'], $zip->close());

$zip->open($path);
var_dump($zip->getFromName('mimetype'), $zip->statName('mimetype')['comp_method']);
unlink($path);
--EXPECT--
int(20)
bool(true)
string(20) "application/epub+zip"
int(0)
