--TEST--
No default array or object replaces a built-in's typed property
--INI--
phtml.dialect=php5
--FILE--
<?php
class Own extends Exception { function spoil() { $this->file = ''; $this->file[] = 1; } }
$own = new Own;
$own->spoil();
--EXPECTF--
Fatal error: Cannot write into the empty property Exception::$file in %s on line 2
