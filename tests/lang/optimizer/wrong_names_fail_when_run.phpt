--TEST--
A name that the optimizer knows to be no string fails when it is reached, not its whole file
--FILE--
<?php
class Limits { const MOST = 2; }

function attempts($other) {
    yield fn() => (Limits::MOST ?: $other)::class;
    yield fn() => new (Limits::MOST ?: $other);
    yield fn() => (Limits::MOST ?: $other)::$name;
    yield fn() => (Limits::MOST ?: $other)::name();
    yield fn() => $other->{Limits::MOST ?: $other}();
    yield fn() => $other instanceof (Limits::MOST ?: $other);
}

foreach (attempts(new Limits) as $attempt) {
    try {
        $attempt();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
Cannot use "::class" on int
Class name must be a valid object or a string
Class name must be a valid object or a string
Class name must be a valid object or a string
Method name must be a string
Class name must be a valid object or a string
