--TEST--
A context of the common algorithms is serialized as PHP does it, and goes on
--FILE--
<?php
foreach (['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512/256', 'sha512'] as $name) {
    $context = hash_init($name);
    hash_update($context, 'abc');
    echo $name, ' ', md5(serialize($context)), ' ';
    hash_update($context, str_repeat('x', 300));
    $copy = unserialize(serialize($context));
    hash_update($copy, 'def');
    var_dump(hash_final($copy) === hash($name, 'abc' . str_repeat('x', 300) . 'def'));
}
--EXPECT--
md5 14ef2cbd2f95a83e6fb5f631b1340f39 bool(true)
sha1 809c1d6ff43868b01a004ea37b58008d bool(true)
sha224 f85d153f1faf86b416703d7d003987b4 bool(true)
sha256 e54a74a2d1373ef9e9d6dd71bdb00355 bool(true)
sha384 a2f8505eceee070d3b2001b7fe7c0545 bool(true)
sha512/256 a6bbefba507688d906df15d338aaecbd bool(true)
sha512 f9fe379c7636d1dedd553a973cd536d7 bool(true)
