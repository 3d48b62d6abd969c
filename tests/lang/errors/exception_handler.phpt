--TEST--
An exception handler may hand over to another, whose own exception is fatal
--FILE--
<?php
set_exception_handler(function ($exception) {
    echo "first: ", $exception->getMessage(), "\n";
    set_exception_handler(function ($exception) {
        echo "second: ", $exception->getMessage(), "\n";
        throw new Error('c');
    });
    throw new Exception('b');
});
throw new Exception('a');
--EXPECTF--
first: a
second: b

Fatal error: Uncaught Error: c in %sexception_handler.php:6
Stack trace:
#0 [internal function]: {closure:{closure:%sexception_handler.php:2}:4}(Object(Exception))
#1 {main}
  thrown in %sexception_handler.php on line 6
