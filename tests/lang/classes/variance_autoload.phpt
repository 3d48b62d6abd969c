--TEST--
Classes that mention each other in their signatures load in any order
--FILE--
<?php
spl_autoload_register(function ($name) {
    echo "loading $name\n";
    if ($name === 'Animal') { class Animal { function mate(): Dog {} } }
    if ($name === 'Dog') { class Dog extends Animal { function mate(): Puppy {} } }
    if ($name === 'Puppy') { class Puppy extends Dog {} }
    echo "loaded $name\n";
});
var_dump(new Dog instanceof Animal);
--EXPECT--
loading Dog
loading Animal
loaded Animal
loading Puppy
loaded Puppy
loaded Dog
bool(true)
