--TEST--
Reading a built-in class's property survives a handler that drops the object and the name
--FILE--
<?php
class Noisy extends DOMDocument { function __destruct() { echo "destructed\n"; } }
function read() {
    $document = new Noisy;
    $name = str_repeat('x', 2);
    set_error_handler(function ($level, $message) use (&$document, &$name) {
        echo $message, "\n";
        $document = $name = null;
    });
    $value = $document->$name;
    var_dump($value);
    set_error_handler(fn($level, $message) => throw new Exception($message));
    $value = 'kept';
    try {
        $value = new DOMDocument()->missing;
    } catch (Exception $exception) {
        echo $exception->getMessage(), "\n";
    }
}
read();
--EXPECT--
Undefined property: Noisy::$xx
destructed
NULL
Undefined property: DOMDocument::$missing
