--TEST--
A built-in method never gets a `$this` or a class that is not its own
--INI--
phtml.dialect=php5
--FILE--
<?php
class Day extends DateTime { function make() { return get_class(self::createFromFormat('Y', '2000')); } }
class Other { function run() { echo Day::make(), "\n"; DateTime::format('Y'); } }
class GdImage {}
var_dump(imagesx(new GdImage));
$other = new Other;
$other->run();
--EXPECTF--
Warning: imagesx() expects parameter 1 to be GdImage, object given in %s on line 5
NULL
Day

Fatal error: Non-static method DateTime::format() cannot be called statically in %s on line 3
