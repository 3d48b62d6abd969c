--TEST--
HMAC, key derivation, files and comparison
--FILE--
<?php
echo hash_hmac('sha256', 'data', 'key'), "\n", hash_hmac('sha3-224', 'data', str_repeat('k', 200)), "\n";
echo hash_pbkdf2('sha1', 'password', 'salt', 3, 51), "\n", bin2hex(hash_hkdf('md5', 'key', 20, 'info', 'salt')), "\n";
echo hash('xxh128', str_repeat('a', 300), options: ['secret' => str_repeat('secret', 30)]), ' ', crc32('a'), ' ', sha1('a'), "\n";
var_dump(md5_file(__FILE__) === md5(file_get_contents(__FILE__)), hash_equals('a', 'a'), hash_equals('a', 'b'));
$context = hash_init('md5');
hash_final($context);
foreach ([fn () => hash_update($context, ''), fn () => hash('none', ''), fn () => hash_hmac('crc32', '', ''), fn () => hash_equals(1, '1')] as $call) {
    try { $call(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
5031fe3d989c6d1537a013fa6e739da23463fdaec3b70137d828e36ace221bd0
fe3fcefea03d208202e2c18cff42d86694599921e45d54cc688916bb
6b4e26125c25cf21ae35ead955f479ea2e71f6ff9e400029f04
edd053d0030729baf813c1e0f0e9941d956133d5
2646ec7b2b1e37c9eee639fc4de1dd94 3904355907 86f7e437faa5a7fce15d1ddcb9eaeaea377667b8
bool(true)
bool(true)
bool(false)
hash_update(): Argument #1 ($context) must be a valid, non-finalized HashContext
hash(): Argument #1 ($algo) must be a valid hashing algorithm
hash_hmac(): Argument #1 ($algo) must be a valid cryptographic hashing algorithm
hash_equals(): Argument #1 ($known_string) must be of type string, int given
