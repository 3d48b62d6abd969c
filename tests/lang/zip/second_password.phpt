--TEST--
An entry's last password is the one that counts
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'zip');
$zip = new ZipArchive;
$zip->open($path, ZipArchive::OVERWRITE);
$zip->addFromString('a', 'text');
foreach (['first', 'second'] as $password) $zip->setEncryptionName('a', ZipArchive::EM_AES_256, $password);
$zip->close();

$zip->open($path);
foreach (['first', 'second'] as $password) {
    $zip->setPassword($password);
    var_dump($zip->getFromName('a'));
}
unlink($path);
--EXPECT--
bool(false)
string(4) "text"
