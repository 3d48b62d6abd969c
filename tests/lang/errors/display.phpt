--TEST--
The settings shape how errors are shown and logged
--FILE--
<?php
ini_set('html_errors', '1');
ini_set('error_prepend_string', '<p>');
echo $missing;
ini_set('display_errors', '0');
ini_set('log_errors', '1');
ini_set('ignore_repeated_errors', '1');
ini_set('error_log', __DIR__ . '/log');
for ($i = 0; $i < 2; $i++) echo $repeated;
error_log('own line');
echo preg_replace('/^\[\d\d-\w{3}-\d{4} [\d:]{8} UTC\]/m', '[time]', file_get_contents(__DIR__ . '/log'));
--EXPECTF--
<p><br />
<b>Warning</b>:  Undefined variable $missing in <b>%sdisplay.php</b> on line <b>4</b><br />
[time] PHP Warning:  Undefined variable $repeated in %sdisplay.php on line 9
[time] own line
