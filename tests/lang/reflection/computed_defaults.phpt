--TEST--
A property's text shows its default's value once that has been computed
--FILE--
<?php
enum Suit { case Hearts; }
class Card
{
    public $list = [LATE, Suit::Hearts];
    function show($label = __CLASS__ . LATE) {}
}
define('LATE', new stdClass);

echo new ReflectionProperty('Card', 'list');
new Card;
echo new ReflectionProperty('Card', 'list');
echo new ReflectionParameter(['Card', 'show'], 0), "\n";

$anonymous = new ReflectionClass(new class {});
var_dump(str_contains($anonymous, $anonymous->name));
--EXPECT--
Property [ public $list = [LATE, Suit::Hearts] ]
Property [ public $list = [object(stdClass), Suit::Hearts] ]
Parameter #0 [ <optional> $label = 'Card' . LATE ]
bool(true)
