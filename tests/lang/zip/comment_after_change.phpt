--TEST--
A saved comment is replaced before an entry's other changes, and kept after them
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'zip');
$changes = [
    fn($zip) => $zip->renameIndex(0, 'b'),
    fn($zip) => $zip->addFromString('a', 'other'),
    fn($zip) => $zip->replaceFile(__FILE__, 0),
    fn($zip) => $zip->setMtimeIndex(0, 1000000000),
    fn($zip) => $zip->setCompressionIndex(0, ZipArchive::CM_DEFLATE),
    fn($zip) => $zip->setExternalAttributesIndex(0, ZipArchive::OPSYS_DOS, 1),
];
foreach ($changes as $change) {
    $zip = new ZipArchive;
    $zip->open($path, ZipArchive::OVERWRITE);
    $zip->addFromString('a', 'text');
    $zip->setCommentName('a', 'first');
    $zip->close();

    $zip->open($path);
    $change($zip);
    echo json_encode([$zip->setCommentIndex(0, 'late'), $zip->status === ZipArchive::ER_CHANGED]);
    $zip->close();

    $zip->open($path);
    echo $zip->getCommentIndex(0);
    $zip->setCommentIndex(0, 'early');
    $zip->setMtimeIndex(0, 1100000000);
    $zip->setCommentIndex(0, 'again');
    $zip->close();

    $zip->open($path);
    echo ' ', $zip->getCommentIndex(0), "\n";
}
unlink($path);
--EXPECT--
[false,true]first again
[false,true]first again
[false,true]first again
[false,true]first again
[false,true]first again
[false,true]first again
