--TEST--
finfo and mime_content_type() tell types from strings, files and streams
--FILE--
<?php
set_error_handler(function ($level, $message) { echo str_replace(getcwd(), '.', $message), "\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES), "\n"; }

$gif = base64_decode('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==');
$finfo = new finfo(FILEINFO_MIME_TYPE);
show($finfo->buffer($gif), $finfo->buffer(''), $finfo->buffer("caf\xe9 au lait\n", FILEINFO_MIME), $finfo->buffer($gif, FILEINFO_EXTENSION));
show(finfo_buffer(finfo_open(), $gif), $finfo->file(__DIR__), $finfo->file('data:,{"a": [1, 2]}'));
$path = tempnam(sys_get_temp_dir(), 'finfo');
show(mime_content_type($path));
file_put_contents($path, "%PDF-1.4\n" . str_repeat("\n", 2 << 20));
$stream = fopen($path, 'r');
fseek($stream, 3);
show(finfo_file($finfo, $path), mime_content_type($stream), ftell($stream), $finfo->set_flags(FILEINFO_MIME_ENCODING), $finfo->file($path));
unlink($path);
show($finfo->file('no such file'));
try { mime_content_type(1); } catch (TypeError $error) { echo $error->getMessage(); }
--EXPECT--
["image/gif","application/x-empty","text/plain; charset=iso-8859-1","gif"]
["GIF image data, version 89a, 1 x 1","directory","application/json"]
["application/x-empty"]
["application/pdf","application/pdf",3,true,"us-ascii"]
finfo::file(no such file): Failed to open stream: No such file or directory
[false]
mime_content_type(): Argument #1 ($filename) must be of type resource|string, int given
