--TEST--
An error handler that replaces the array while a later argument is converted causes a TypeError
--FILE--
<?php
set_error_handler(function () {
    $GLOBALS['list'] = 'text';
});
foreach ([fn (&$list) => sort($list, 1.5), fn (&$list) => extract($list, 1.5), fn (&$list) => array_splice($list, 1.5)] as $call) {
    $list = [2, 1];
    try {
        $call($list);
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
sort(): Argument #1 ($array) was changed to string during the call
extract(): Argument #1 ($array) was changed to string during the call
array_splice(): Argument #1 ($array) was changed to string during the call
