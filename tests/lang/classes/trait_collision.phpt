--TEST--
Two traits may not bring the same method
--FILE--
<?php
trait Left { function turn() {} } trait Right { function turn() {} }
class Torn { use Left, Right; }
--EXPECTF--
Fatal error: Trait method Right::turn has not been applied as Torn::turn, because of collision with Left::turn in %s on line 3
