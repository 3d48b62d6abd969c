--TEST--
A class that a variable names is found again and again
--FILE--
<?php
class First { const KIND = 'first'; static function make() { return new static; } function describe() { return static::KIND; } }
class Second extends First {
    const KIND = 'second';
    function ask($class) { return $class::describe(); }
}
class Stranger { function ask($class) { return $class::describe(); } }
foreach (['First', '\second', 'First', new Second, new Second, 'Missing'] as $class) {
    echo json_encode(new Second instanceof $class), ' ';
    try {
        echo $class::KIND, ' ', get_class($class::make()), ' ', get_class(new $class), ' ', new Second()->ask($class), ' ';
        new Stranger()->ask($class);
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
true first First First second Non-static method First::describe() cannot be called statically
true second Second Second second Non-static method First::describe() cannot be called statically
true first First First second Non-static method First::describe() cannot be called statically
true second Second Second second Non-static method First::describe() cannot be called statically
true second Second Second second Non-static method First::describe() cannot be called statically
false Class "Missing" not found
