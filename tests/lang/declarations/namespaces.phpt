--TEST--
Names resolve against imports and the namespace, and only unqualified ones fall back
--FILE--
<?php
namespace Library\Text { function strlen() { return 'own'; } const SIZE = 1; class Box {} }
namespace App {
    use Library\Text, Library\Text\{Box as Crate, function strlen as length, const SIZE};
    var_dump(Crate::class, Text\Box::class, namespace\Box::class, \Box::class, length(), strlen('abc'), SIZE, PHP_INT_SIZE);
}
--EXPECTF--
Parse error: syntax error, unexpected token "\", expecting "," or ";" in %s on line 4
