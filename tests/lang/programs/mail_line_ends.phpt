--TEST--
mail.cr_lf_mode chooses the ends of lines, and SMTP can be set to no effect
--INI--
sendmail_path="tr '\r' '^'"
mail.cr_lf_mode=lf
--FILE--
<?php
var_dump(ini_set('SMTP', 'mail.invalid'), ini_set('smtp_port', '587'));
mail('a@example.org', 'Hi', "one\r\ntwo\nthree\rfour", 'From: b@example.org');
--EXPECT--
string(9) "localhost"
string(2) "25"
To: a@example.org
Subject: Hi
From: b@example.org

one
two
three^four
