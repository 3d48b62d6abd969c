--TEST--
a cycle that a constructor makes is collected even if no variable ever held it
--FILE--
<?php
class Knot { public $self; function __construct() { $this->self = $this; } }
new Knot; spl_object_id(new Knot);
var_dump(gc_collect_cycles());
--EXPECT--
int(2)
