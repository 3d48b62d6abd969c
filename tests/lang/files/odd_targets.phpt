--TEST--
File functions on a directory, below a file, on a URL and before the start
--FILE--
<?php
mkdir('folder');
touch('file');
var_dump(@md5_file('folder'), @sha1_file('folder'), @hash_file('md5', 'folder'));
var_dump(fopen('file/below', 'r'));
var_dump(touch('php://memory'), touch('php://memory', 1), lchown('php://memory', 1));
$memory = fopen('php://memory', 'r+');
fwrite($memory, 'short');
var_dump(fseek($memory, -100, SEEK_END), ftell($memory), fread($memory, 100));
--EXPECTF--
string(32) "d41d8cd98f00b204e9800998ecf8427e"
string(40) "da39a3ee5e6b4b0d3255bfef95601890afd80709"
bool(false)

Warning: fopen(file/below): Failed to open stream: No such file or directory in %s on line %d
bool(false)

Warning: touch(): Cannot call touch() for a non-standard stream in %s on line %d

Warning: lchown(): Cannot call chown() for a non-standard stream in %s on line %d
bool(true)
bool(false)
bool(false)
int(-1)
bool(false)
string(5) "short"
