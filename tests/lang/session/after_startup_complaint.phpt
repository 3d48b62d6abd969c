--TEST--
A complaint about a setting does not keep the command from starting a session
--INI--
session.use_only_cookies=0
--FILE--
<?php
session_save_path(__DIR__);
var_dump(headers_sent(), session_start(), session_destroy());
--EXPECT--
Deprecated: PHP Startup: Disabling session.use_only_cookies INI setting is deprecated in Unknown on line 0
bool(false)
bool(true)
bool(true)
