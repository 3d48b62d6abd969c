--TEST--
Declaring a class twice names the first declaration
--FILE--
<?php
function declare_once() { class Once {} }
declare_once();
declare_once();
--EXPECTF--
Fatal error: Cannot redeclare class Once (previously declared in %s:2) in %s on line 2
