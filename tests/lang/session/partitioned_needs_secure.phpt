--TEST--
A session does not start with a partitioned cookie that is not secure
--FILE--
<?php
ob_start();
session_save_path(__DIR__);
var_dump(session_start(['cookie_partitioned' => true]), session_status());
var_dump(session_start(['cookie_secure' => true]), session_destroy());
--EXPECTF--
Warning: session_start(): Partitioned session cookie cannot be used without also configuring it as secure in %s on line %d
bool(false)
int(1)
bool(true)
bool(true)
