--TEST--
An error shown as HTML has no invalid UTF-8
--INI--
html_errors=1
--FILE--
<?php
fopen("<é\xff>", 'r');
--EXPECTF--
<br />
<b>Warning</b>:  fopen(&lt;é�&gt;): Failed to open stream: No such file or directory in <b>%s</b> on line <b>%d</b><br />
