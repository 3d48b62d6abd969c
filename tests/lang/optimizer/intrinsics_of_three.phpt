--TEST--
An instruction of three arguments reads them in order, releases them, and checks what it assigns
--FILE--
<?php
class Loud { function __construct(public $name) {} function __destruct() { echo "gone $this->name\n"; } }
class Holder { public int $number = 0; }
function change(&$text) { $text = 'changed'; return 2; }
function loud($name) { return new Loud($name); }

function run()
{
    $text = 'abcdef';
    echo substr((string)$text, 1, change($text)), "\n";
    var_dump(in_array(loud('needle'), [1, 2], true));
    $found = in_array(2, [loud('element'), 2], true);
    var_dump($found);

    $holder = new Holder;
    $number = &$holder->number;
    try {
        $number = substr($text, 0, 2);
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }

    set_error_handler(fn($level, $message) => throw new Exception($message));
    try {
        $result = in_array($missing, $other, loud('strict'));
    } catch (Exception $exception) {
        echo "caught\n";
    }
    unset($exception);
    try {
        $result = strpos($text, 'a', 99);
    } catch (ValueError $error) {
        echo $error->getMessage(), ' in ', $error->getTrace()[0]['function'], "\n";
    }
    var_dump(isset($result));
}
run();
--EXPECT--
bc
gone needle
bool(false)
gone element
bool(true)
Cannot assign string to reference held by property Holder::$number of type int
gone strict
caught
strpos(): Argument #3 ($offset) must be contained in argument #1 ($haystack) in strpos
bool(false)
