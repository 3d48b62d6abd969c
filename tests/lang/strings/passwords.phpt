--TEST--
crypt() and the password functions agree with PHP's hashes
--FILE--
<?php
require __DIR__ . '/attempt.inc';
foreach (['ab', '_J9..salt', '$1$salt$', '$2y$04$abcdefghijklmnopqrstuu', '$5$rounds=1000$salt$', '$6$salt', '$y$j9T$salt', '*0'] as $setting)
    echo crypt('secret', $setting), "\n";
foreach ([[PASSWORD_BCRYPT, ['cost' => 4]], [PASSWORD_ARGON2ID, ['memory_cost' => 64, 'time_cost' => 1]]] as [$method, $options]) {
    $hash = password_hash('secret', $method, $options);
    attempt(fn() => [password_verify('secret', $hash), password_verify('wrong', $hash), password_get_info($hash),
        password_needs_rehash($hash, $method, $options), password_needs_rehash($hash, $method)]);
}
attempt(fn() => password_verify('secret', '*0'));
attempt(fn() => password_hash('secret', PASSWORD_BCRYPT, ['cost' => 3]));
--EXPECT--
abNANd1rDfiNc
_J9..saltLXKE4peqNCg
$1$salt$ez2vlPGdaLYkJam5pWs/Y1
$2y$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW
$5$rounds=1000$salt$CCvcOM6b7TEJDPb37Aec/9UpOg4QhPNAxPpL9ZzjTB7
$6$salt$egUxKNxDs8kPfh8iPMNcosMhb2eWah6d3R44JDm5Rj/j/XWR5E33QPd0YmHXoDHOIDR6kL5D3JcQcz0O8FHE00
*0
*1
[true,false,{"algo":"2y","algoName":"bcrypt","options":{"cost":4}},false,true]
[true,false,{"algo":"argon2id","algoName":"argon2id","options":{"memory_cost":64,"time_cost":1,"threads":1}},false,true]
false
ValueError: Invalid bcrypt cost parameter specified: 3
