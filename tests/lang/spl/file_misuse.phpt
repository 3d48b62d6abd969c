--TEST--
The file classes name a missing constructor call and a wrong class
--FILE--
<?php
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

class Unopened extends SplFileObject { function __construct() {} }
class Unnamed extends SplFileInfo { function __construct() {} }

attempt(fn() => (new Unopened)->getSize());
attempt(fn() => (string) new Unopened);
attempt(fn() => (new Unnamed)->getSize());
attempt(fn() => array_values((new Unnamed)->__debugInfo()));
attempt(fn() => @(new Unnamed)->_bad_state_ex());
attempt(fn() => (new SplFileInfo('a/b'))->getPathInfo('Missing'));
attempt(fn() => (new SplFileInfo('a/b'))->getPathInfo('stdClass'));
--EXPECT--
Error: The parent constructor was not called: the object is in an invalid state
Error: Object not initialized
Error: Object not initialized
[""]
Error: The parent constructor was not called: the object is in an invalid state
TypeError: SplFileInfo::getPathInfo(): Argument #1 ($class) must be a valid class name or null, Missing given
TypeError: SplFileInfo::getPathInfo(): Argument #1 ($class) must be a class name derived from SplFileInfo or null, stdClass given
