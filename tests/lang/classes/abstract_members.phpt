--TEST--
Missing methods and hooks are listed, up to three
--FILE--
<?php
interface Shape { public int $sides { get; } function area(); function scale(); function name(); }
class Blob implements Shape {}
--EXPECTF--
Fatal error: Class Blob contains 4 abstract methods and must therefore be declared abstract or implement the remaining methods (Shape::area, Shape::scale, Shape::name, ...) in %s on line 3
