--TEST--
An undefined constant that is a whole default is reported where it is needed
--FILE--
<?php
class Settings
{
    const BARE = MISSING;
    const COMPUTED = MISSING + 1;
}

foreach (['BARE', 'COMPUTED'] as $name) {
    try {
        Settings::{$name};
    } catch (Error $error) {
        echo $error->getLine(), ' ', count($error->getTrace()), "\n";
    }
}
--EXPECT--
10 0
5 1
