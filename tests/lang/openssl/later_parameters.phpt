--TEST--
OAEP takes a digest, and a certificate a hexadecimal serial number
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
$key = openssl_pkey_new(['private_key_bits' => 1024]);
$public = openssl_pkey_get_details($key)['key'];
var_dump(openssl_public_encrypt('secret', $sealed, $public, OPENSSL_PKCS1_OAEP_PADDING, 'sha256'));
var_dump(openssl_private_decrypt($sealed, $opened, $key, OPENSSL_PKCS1_OAEP_PADDING));
var_dump(openssl_private_decrypt($sealed, $opened, $key, OPENSSL_PKCS1_OAEP_PADDING, 'sha256'), $opened);
var_dump(openssl_public_encrypt('secret', $sealed, $public, digest_algo: 'sha256'));
var_dump(openssl_public_encrypt('secret', $sealed, $public, digest_algo: 'none'));

$request = openssl_csr_new(['commonName' => 'example.org'], $key);
foreach (['deadBEEF001122334455', 'abc', '', '-1', str_repeat('a', 202)] as $serial) {
    $certificate = openssl_csr_sign($request, null, $key, 1, serial: 5, serial_hex: $serial);
    var_dump($certificate ? openssl_x509_parse($certificate)['serialNumberHex'] : false);
}
--EXPECT--
bool(true)
bool(false)
bool(true)
string(6) "secret"
bool(true)
openssl_public_encrypt(): Unknown digest algorithm: none
bool(false)
string(20) "DEADBEEF001122334455"
openssl_csr_sign(): Error parsing serial number
bool(false)
openssl_csr_sign(): Error parsing serial number
bool(false)
openssl_csr_sign(): Error parsing serial number
bool(false)
openssl_csr_sign(): Error parsing serial number because it is too long
bool(false)
