--TEST--
a fatal error in nested fibers still reaches the shutdown functions
--FILE--
<?php
ini_set('display_errors', '0'); ini_set('log_errors', '0');
$outer = new Fiber(fn() => (new Fiber(fn() => eval('class A {} class A {}')))->start());
register_shutdown_function(function () use ($outer) {
    var_dump($outer->isTerminated(), Fiber::getCurrent());
    (new Fiber(fn() => print "fibers still work\n"))->start();
});
$outer->start();
--EXPECT--
bool(true)
NULL
fibers still work
