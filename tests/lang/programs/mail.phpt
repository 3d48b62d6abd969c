--TEST--
mail() hands sendmail one message, whatever is in its subject
--INI--
sendmail_path="tr -d '\r'"
--FILE--
<?php
var_dump(mail('a@example.org', "Hi\r\nBcc: b@example.org", 'Text', ['From' => 'c@example.org', 'X-A' => ['1', '2']]));
try { mail('a', 'b', 'c', ['X' => "1\nY: 2"]); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
To: a@example.org
Subject: Hi  Bcc: b@example.org
From: c@example.org
X-A: 1
X-A: 2

Text
bool(true)
Header "X" contains LF character that is not allowed in the header
