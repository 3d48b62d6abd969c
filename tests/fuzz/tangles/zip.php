<?php
// Several ZipArchives on one file, whose entries are changed, saved and changed again.

require __DIR__ . '/../extension_acts.php';

define('ARCHIVE', tempnam(sys_get_temp_dir(), 'tangle'));
register_shutdown_function(fn() => [Run::$things = [], @unlink(ARCHIVE)]);

function archive() { return Extensions::any('ZipArchive'); }

return [
    ...new Extensions(['zip'], [
        'open filename$' => [ARCHIVE],
        'open flags$' => [0, ZipArchive::CREATE, ZipArchive::OVERWRITE, ZipArchive::RDONLY],
        ' filepath$' => [__FILE__],
        ' method$' => [ZipArchive::CM_STORE, ZipArchive::CM_DEFLATE, ZipArchive::EM_TRAD_PKWARE, ZipArchive::EM_AES_256],
        ' index$' => [0, 0, 1, 2],
    ], '/extractTo|addGlob|addPattern/')->acts(),
    fn() => Extensions::note(new ZipArchive)->open(ARCHIVE, ZipArchive::CREATE),
    fn() => archive()->addFromString(pick(['a', 'b', '1']), 'text'),
    fn() => archive()->setCommentIndex(0, pick(['', 'one', 'another'])),
    fn() => keep('stream', archive()->getStream('a')),
    fn() => fread(thing('stream'), 2),
    fn() => mt_rand(0, 3) || archive()->close(),
];
