--TEST--
newInstanceWithoutConstructor() refuses the final built-in classes that are more than their properties
--FILE--
<?php
$names = ['Directory', 'SensitiveParameterValue', 'Attribute', 'Override', 'ArrayObject', 'Random\Randomizer',
    'Random\Engine\Secure', 'Random\Engine\Mt19937', 'Closure', 'Generator', 'WeakMap', 'HashContext', 'FiberError'];
foreach ($names as $name) {
    try {
        echo get_class(new ReflectionClass($name)->newInstanceWithoutConstructor()), "\n";
    } catch (ReflectionException) {
        echo "$name is refused\n";
    }
}
try {
    new ReflectionClass('Directory')->newInstanceWithoutConstructor()->read();
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
Directory
SensitiveParameterValue
Attribute
Override
ArrayObject
Random\Randomizer is refused
Random\Engine\Secure is refused
Random\Engine\Mt19937 is refused
Closure is refused
Generator is refused
WeakMap is refused
HashContext is refused
FiberError is refused
Internal directory stream has been altered
