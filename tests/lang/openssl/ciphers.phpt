--TEST--
ciphers with and without authentication, digests and derived keys
--FILE--
<?php
$key = str_repeat('k', 32);
foreach (['aes-256-cbc', 'aes-128-ctr', 'chacha20'] as $cipher) {
    $iv = str_repeat('i', openssl_cipher_iv_length($cipher));
    $sealed = openssl_encrypt('some text', $cipher, $key, 0, $iv);
    echo $sealed, ' ', openssl_decrypt($sealed, $cipher, $key, 0, $iv), "\n";
}
foreach (['aes-256-gcm', 'aes-256-ccm', 'chacha20-poly1305'] as $cipher) {
    $sealed = openssl_encrypt('some text', $cipher, $key, OPENSSL_RAW_DATA, 'twelve bytes', $tag, 'head');
    echo bin2hex($sealed . $tag), ' ', openssl_decrypt($sealed, $cipher, $key, OPENSSL_RAW_DATA, 'twelve bytes', $tag, 'head'), ' ';
    var_dump(openssl_decrypt($sealed, $cipher, $key, OPENSSL_RAW_DATA, 'twelve bytes', $tag, 'other'));
}
var_dump(@openssl_encrypt('', 'none', ''), in_array('aes-256-gcm', openssl_get_cipher_methods()), strlen(openssl_random_pseudo_bytes(9)));
echo openssl_digest('a', 'sha256'), ' ', bin2hex(openssl_pbkdf2('p', 's', 8, 10, 'sha256'));
--EXPECT--
yV01NrxxqzWmYI3nAMF8hw== some text
L96XmsMvJsD+ some text
uo3CJZcKbtyK some text
0cf5f0ad73335a03329d44148b040269804a3c0f6feaadfae4 some text bool(false)
e963535bdebc6baa17d1abd68d1b9db85c3f4128b9b75db6d5 some text bool(false)
fac55074b30a5ee44b7205e8c847aa82fa53fa39f07db88553 some text bool(false)
bool(false)
bool(true)
int(9)
ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb 1d6f1f7051b420b9
