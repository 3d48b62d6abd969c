--TEST--
An error handler sees its levels, may decline, and is restored
--FILE--
<?php
set_error_handler(function ($level, $message, $file, $line) {
    echo "handled $level: $message on $line\n";
    return $level !== E_USER_NOTICE;
}, E_WARNING | E_USER_NOTICE);
echo $missing;
trigger_error('declined');
trigger_error('not its level', E_USER_WARNING);
set_error_handler(null);
echo @$quiet, error_get_last()['message'], "\n";
restore_error_handler();
echo $again;
--EXPECTF--
handled 2: Undefined variable $missing on 6
handled 1024: declined on 7

Notice: declined in %serror_handler.php on line 7

Warning: not its level in %serror_handler.php on line 8
Undefined variable $quiet
handled 2: Undefined variable $again on 12
