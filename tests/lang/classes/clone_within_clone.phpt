--TEST--
A copy that __clone() makes of its object does not inherit the right to change readonly properties
--FILE--
<?php
class Ticket
{
    static bool $is_nested = false;
    public $tags = ['new'];

    function __construct(public readonly int $number) {}

    function __clone()
    {
        if (self::$is_nested) {
            return;
        }
        self::$is_nested = true;
        $inner = clone $this;
        try {
            $inner->number = 3;
        } catch (Error $error) {
            echo $error->getMessage(), "\n";
        }
        $this->number = 2;
        $this->tags[] = 'copy';
    }
}

$first = new Ticket(1);
echo json_encode([$first, clone $first]), "\n";
--EXPECT--
Cannot modify readonly property Ticket::$number
[{"tags":["new"],"number":1},{"tags":["new","copy"],"number":2}]
