--TEST--
get_class_methods() and get_parent_class() take no scalar for a class's name
--FILE--
<?php
spl_autoload_register(function ($name) { echo "loading $name\n"; });
foreach (['get_class_methods', 'get_parent_class'] as $function) {
    foreach ([1, 1.5, true, null, [], 'Missing'] as $value) {
        try { $function($value); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
    }
    $parameter = (new ReflectionFunction($function))->getParameters()[0];
    echo $parameter->getType(), ' ', count($parameter->getAttributes()), "\n";
}
--EXPECT--
get_class_methods(): Argument #1 ($object_or_class) must be an object or a valid class name, int given
get_class_methods(): Argument #1 ($object_or_class) must be an object or a valid class name, float given
get_class_methods(): Argument #1 ($object_or_class) must be an object or a valid class name, true given
get_class_methods(): Argument #1 ($object_or_class) must be an object or a valid class name, null given
get_class_methods(): Argument #1 ($object_or_class) must be an object or a valid class name, array given
loading Missing
get_class_methods(): Argument #1 ($object_or_class) must be an object or a valid class name, string given
object|string 0
get_parent_class(): Argument #1 ($object_or_class) must be an object or a valid class name, int given
get_parent_class(): Argument #1 ($object_or_class) must be an object or a valid class name, float given
get_parent_class(): Argument #1 ($object_or_class) must be an object or a valid class name, true given
get_parent_class(): Argument #1 ($object_or_class) must be an object or a valid class name, null given
get_parent_class(): Argument #1 ($object_or_class) must be an object or a valid class name, array given
loading Missing
get_parent_class(): Argument #1 ($object_or_class) must be an object or a valid class name, string given
object|string 0
