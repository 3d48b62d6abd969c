--TEST--
keys sign, encrypt and agree, and survive being written out
--FILE--
<?php
$rsa = openssl_pkey_new(['private_key_bits' => 1024]);
openssl_pkey_export($rsa, $pem, 'phrase');
$details = openssl_pkey_get_details($rsa);
echo $details['bits'], ' ', $details['type'], ' ', bin2hex($details['rsa']['e']), "\n";
var_dump(openssl_pkey_get_private($pem, 'wrong'), openssl_sign('text', $signature, [$pem, 'phrase'], OPENSSL_ALGO_SHA256));
echo openssl_verify('text', $signature, $details['key'], 'sha256'), openssl_verify('other', $signature, $details['key'], 'sha256'), "\n";
openssl_public_encrypt('secret', $sealed, $details['key'], OPENSSL_PKCS1_OAEP_PADDING);
openssl_private_decrypt($sealed, $opened, $rsa, OPENSSL_PKCS1_OAEP_PADDING);
[$a, $b] = array_map(fn() => openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']), [1, 2]);
echo $opened, ' ', openssl_pkey_get_details($a)['ec']['curve_name'], "\n";
var_dump(openssl_pkey_derive(openssl_pkey_get_details($a)['key'], $b) === openssl_pkey_derive(openssl_pkey_get_details($b)['key'], $a));
--EXPECT--
1024 0 010001
bool(false)
bool(true)
10
secret prime256v1
bool(true)
