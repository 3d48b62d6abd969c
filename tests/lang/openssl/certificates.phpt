--TEST--
a request becomes a certificate that can be read and checked
--FILE--
<?php
$key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
$request = openssl_csr_new(['commonName' => 'example.test', 'organizationName' => 'Café'], $key);
openssl_x509_export(openssl_csr_sign($request, null, $key, 2, null, 258), $pem);
$fields = openssl_x509_parse($pem);
echo $fields['subject']['CN'], ' ', $fields['issuer']['O'], ' ', $fields['serialNumberHex'], ' ', $fields['validTo_time_t'] - $fields['validFrom_time_t'] >= 172800, "\n";
var_dump(openssl_x509_check_private_key($pem, $key), openssl_x509_verify($pem, openssl_pkey_get_public($pem)), strlen(openssl_x509_fingerprint($pem, 'sha256')), openssl_x509_parse('none'));
--EXPECT--
example.test Café 0102 1
bool(true)
int(1)
int(64)
bool(false)
