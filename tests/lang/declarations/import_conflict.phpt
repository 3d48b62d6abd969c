--TEST--
An import may not take the name of something declared before it
--FILE--
<?php
namespace App;
class Box {}
use Library\Box;
--EXPECTF--
Fatal error: Cannot use Library\Box as Box because the name is already in use in %s on line 4
