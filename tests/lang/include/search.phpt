--TEST--
include searches include_path, then the script's folder, and counts a file once by its real path
--FILE--
<?php
mkdir(__DIR__ . '/library');
file_put_contents(__DIR__ . '/library/part.inc', '<?php echo "library\n"; return basename(__DIR__);');
file_put_contents(__DIR__ . '/part.inc', '<?php echo "beside\n";');
symlink('library/part.inc', __DIR__ . '/link.inc');
chdir('/');
set_include_path('/nowhere:' . __DIR__ . '/library');
var_dump(include 'part.inc', include_once 'link.inc', require_once __DIR__ . '/library/../library/part.inc');
set_include_path('/nowhere');
var_dump(include_once 'part.inc', @include './part.inc', set_include_path(''));
echo implode(' ', array_map(fn ($path) => substr($path, strlen(__DIR__)), get_included_files())), "\n";
set_error_handler(fn ($level, $message) => print "$message\n");
foreach (['missing.inc', ''] as $path) {
    try {
        require $path;
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
library
string(7) "library"
bool(true)
bool(true)
beside
int(1)
bool(false)
bool(false)
/search.php /library/part.inc /part.inc
require(missing.inc): Failed to open stream: No such file or directory
Failed opening required 'missing.inc' (include_path='/nowhere')
Path must not be empty
