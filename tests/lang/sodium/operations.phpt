--TEST--
secret boxes, boxes, signatures, AEAD and hashes
--FILE--
<?php
$key = str_repeat('k', 32); $nonce = str_repeat('n', 24);
$box = sodium_crypto_secretbox('text', $nonce, $key);
echo sodium_bin2hex($box), ' ', sodium_crypto_secretbox_open($box, $nonce, $key), "\n";
$sealed = sodium_crypto_aead_xchacha20poly1305_ietf_encrypt('text', 'head', $nonce, $key);
echo sodium_bin2base64($sealed, SODIUM_BASE64_VARIANT_URLSAFE), ' ', sodium_crypto_aead_xchacha20poly1305_ietf_decrypt($sealed, 'head', $nonce, $key), "\n";
$pair = sodium_crypto_box_seed_keypair($key);
echo sodium_crypto_box_open(sodium_crypto_box('one', $nonce, $pair), $nonce, $pair), sodium_crypto_box_seal_open(sodium_crypto_box_seal('two', sodium_crypto_box_publickey($pair)), $pair), "\n";
$pair = sodium_crypto_sign_seed_keypair($key);
$signature = sodium_crypto_sign_detached('text', sodium_crypto_sign_secretkey($pair));
echo md5($signature), "\n";
var_dump(sodium_crypto_sign_verify_detached($signature, 'text', sodium_crypto_sign_publickey($pair)), sodium_crypto_secretbox_open('x', $nonce, $key));
$state = sodium_crypto_generichash_init($key); sodium_crypto_generichash_update($state, 'a'); sodium_crypto_generichash_update($state, 'b');
echo bin2hex(sodium_crypto_generichash_final($state)), ' ', bin2hex(sodium_crypto_generichash('ab', $key)), "\n";
echo bin2hex(sodium_crypto_pwhash(16, 'word', str_repeat('s', 16), 1, 8192)), ' ', bin2hex(sodium_unpad(sodium_pad('a', 4), 4)), "\n";
var_dump(sodium_crypto_pwhash_str_verify(sodium_crypto_pwhash_str('word', 1, 8192), 'word'));
try { sodium_crypto_secretbox('', '', $key); } catch (SodiumException $e) { echo $e->getMessage(); }
--EXPECT--
77671c6199a89c7b45f987440f423b10bcad28a1 text
gZ2wwbY293MozkM2z9nzMrF-b0k= text
onetwo
53d92fa591044a55f36ff74d740f2552
bool(true)
bool(false)
b868e6f21427235a4e47c9942325b948226eb8c340e4f6fcaa9f50aeb5d87317 b868e6f21427235a4e47c9942325b948226eb8c340e4f6fcaa9f50aeb5d87317
3f37565a8f1a415495ca46871dfa91e4 61
bool(true)
sodium_crypto_secretbox(): Argument #2 ($nonce) must be SODIUM_CRYPTO_SECRETBOX_NONCEBYTES bytes long
