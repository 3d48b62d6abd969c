--TEST--
An alternative that another one covers is refused
--FILE--
<?php
function f((A&B)|null|A $value) {}
--EXPECTF--
Fatal error: Type A&B is redundant as it is more restrictive than type A in %s on line 2
