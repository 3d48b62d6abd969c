--TEST--
A deprecated __call() is reported under the name that was called, ahead of #[NoDiscard]
--FILE--
<?php
class Proxy { #[Deprecated, NoDiscard] function __call($name, $arguments) { return 1; } }
(new Proxy)->fetch();
var_dump((new ReflectionFunction((new Proxy)->fetch(...)))->isDeprecated());
--EXPECTF--
Deprecated: Method Proxy::fetch() is deprecated in %s on line 3

Warning: The return value of method Proxy::fetch() should either be used or intentionally ignored by casting it as (void) in %s on line 3
bool(true)
