--TEST--
Objects that stand for a handle equal only themselves
--FILE--
<?php
class Database extends PDO {}
$makers = [
    curl_init(...), curl_multi_init(...), curl_share_init(...), xml_parser_create(...),
    fn() => deflate_init(ZLIB_ENCODING_RAW), fn() => inflate_init(ZLIB_ENCODING_RAW), fn() => dir('.'),
    fn() => new Database('sqlite::memory:'), fn() => new PDO('sqlite::memory:')->query('SELECT 1'),
    fn() => openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']),
];
foreach ($makers as $make) {
    $handles = [$make(), $make(), $make()];
    echo $handles[0]::class, ' ', array_search($handles[2], $handles), ' ', json_encode([$handles[0] == $handles[1], $handles[0] < $handles[1]]), "\n";
}
--EXPECT--
CurlHandle 2 [false,false]
CurlMultiHandle 2 [false,false]
CurlShareHandle 2 [false,false]
XMLParser 2 [false,false]
DeflateContext 2 [false,false]
InflateContext 2 [false,false]
Directory 2 [false,false]
Database 2 [false,false]
PDOStatement 2 [false,false]
OpenSSLAsymmetricKey 2 [false,false]
