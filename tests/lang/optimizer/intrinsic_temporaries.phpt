--TEST--
a temporary object that a built-in instruction converts dies before the built-in runs
--FILE--
<?php
class Text {
    public function __toString() { return 'long'; }
    public function __destruct() { echo "destructed\n"; }
}
set_error_handler(function ($level, $message) { echo "deprecated\n"; });
echo ord(new Text), "\n";
--EXPECT--
destructed
deprecated
108
