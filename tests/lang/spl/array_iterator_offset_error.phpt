--TEST--
An unusable offset names the class
--FILE--
<?php
foreach ([new ArrayObject, new RecursiveArrayIterator] as $wrapper)
    try { $wrapper[[]]; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
Cannot access offset of type array on ArrayObject
Cannot access offset of type array on RecursiveArrayIterator
