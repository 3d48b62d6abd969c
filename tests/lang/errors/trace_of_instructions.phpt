--TEST--
A backtrace has no call of strlen(), count(), array_key_exists() or get_class() unless it is dynamic
--FILE--
<?php
function show(array $trace) {
    echo implode(' ', array_map(fn($call) => strtok($call['function'], ':') . '@' . ($call['line'] ?? '-'), $trace)), "\n";
}
function attempt(Closure $action, $value) {
    try {
        $action($value);
    } catch (TypeError $error) {
        show($error->getTrace());
    }
}
attempt(fn($value) => strlen($value), []);
attempt(fn($value) => strlen($value), new stdClass);
attempt(fn($value) => count($value), 1);
attempt(fn($value) => array_key_exists(1, $value), 1);
attempt(fn($value) => get_class($value), 1);
attempt(fn($value) => count($value, COUNT_NORMAL), 1);
attempt(fn($value) => ord($value), []);
attempt(strlen(...), []);
attempt(fn($value) => strlen($value), new class { function __toString() { throw new TypeError; } });
set_error_handler(function () { show(debug_backtrace()); });
attempt(fn($value) => strlen($value), null);
--EXPECT--
{closure@7 attempt@12
{closure@7 attempt@13
{closure@7 attempt@14
{closure@7 attempt@15
{closure@7 attempt@16
count@17 {closure@7 attempt@17
ord@18 {closure@7 attempt@18
strlen@7 attempt@19
__toString@20 {closure@7 attempt@20
{closure@22 {closure@7 attempt@22
