--TEST--
An enum cannot implement Throwable
--FILE--
<?php
enum Failure implements Throwable {}
--EXPECTF--
Fatal error: Enum Failure cannot implement interface Throwable in %s on line 2
