--TEST--
Each object of a text gets its own class, however alike the names are
--FILE--
<?php
class Cat {}
class Dog {}
class Pig {}
class_alias("Dog", "Fox");

$names = ["Cat", "Cat", "Dog", "cat", "Fox", "Fox", "Pig", "Pig", "Cow", "Cat", "Dog"];
$text = "a:" . count($names) . ":{";
foreach ($names as $index => $name) {
    $text .= "i:$index;O:3:\"$name\":0:{}";
}
foreach ([true, ["Cat", "Fox"], false] as $allowed) {
    $objects = unserialize("$text}", ["allowed_classes" => $allowed]);
    echo str_replace("__PHP_Incomplete_Class", "-", implode(" ", array_map("get_class", $objects))), "\n";
}
--EXPECT--
Cat Cat Dog Cat Dog Dog Pig Pig - Cat Dog
Cat Cat - Cat Dog Dog - - - Cat -
- - - - - - - - - - -
