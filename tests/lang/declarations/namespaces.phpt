--TEST--
Names resolve against imports and the namespace, and only unqualified ones fall back
--FILE--
<?php
namespace Library\Text { function strlen() { return 'own'; } const SIZE = 1; class Box {} }
namespace App {
    use Library\Text;
    use Library\Text\{Box as Crate, function strlen as length, const SIZE};
    var_dump(Crate::class, Text\Box::class, namespace\Box::class, \Box::class, length(), strlen('abc'), SIZE, PHP_INT_SIZE);
}
--EXPECT--
string(16) "Library\Text\Box"
string(16) "Library\Text\Box"
string(7) "App\Box"
string(3) "Box"
string(3) "own"
int(3)
int(1)
int(8)
