--TEST--
include_once knows a loaded file by any path that leads to it, and by no other
--FILE--
<?php
chdir(__DIR__);
mkdir('library/inner', recursive: true);
mkdir('other/inner', recursive: true);
file_put_contents('library/part.inc', '<?php return "library";');
file_put_contents('other/part.inc', '<?php return "other";');
symlink('part.inc', 'library/alias.inc');
symlink('../other/inner', 'library/away');
set_include_path('missing:library');

foreach (['part.inc', 'part.inc', 'alias.inc', './library/inner/../part.inc', __DIR__ . '/library/away/../part.inc'] as $name) {
    echo json_encode([include_once $name, include_once $name, include $name, include $name]), "\n";
}
var_dump(@include_once __DIR__ . '/library/part.inc/');
echo basename(realpath(__DIR__ . '/library/away')), "\n";
rmdir('library/inner');
var_dump(realpath(__DIR__ . '/library/inner'));
--EXPECT--
["library",true,"library","library"]
[true,true,"library","library"]
[true,true,"library","library"]
[true,true,"library","library"]
["other",true,"other","other"]
bool(false)
inner
bool(false)
