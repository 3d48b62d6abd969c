--TEST--
Variables and the session's ID reach the site's own links and forms only
--FILE--
<?php
ob_start();
error_reporting(E_ALL & ~E_DEPRECATED);
session_id('abc');
session_start(['use_only_cookies' => 0, 'use_trans_sid' => 1, 'use_cookies' => 0, 'trans_sid_hosts' => 'own.test']);
output_add_rewrite_var('a b', '"&');
echo SID, "\n";
echo '<a href="p?q=1#f"> <A HREF=x> <a href="#top"> <a href="//other.test/"> <a href="https://own.test/x">', "\n";
echo '<a href="mailto:a"> <form method=post> <form action="http://other.test/">', "\n";
session_destroy();
--EXPECT--
PHPSESSID=abc
<a href="p?q=1&PHPSESSID=abc#f"> <A HREF=x?PHPSESSID=abc> <a href="#top"> <a href="//other.test/"> <a href="https://own.test/x?PHPSESSID=abc">
<a href="mailto:a"> <form method=post><input type="hidden" name="PHPSESSID" value="abc" /><input type="hidden" name="a b" value="&quot;&amp;" /> <form action="http://other.test/">
