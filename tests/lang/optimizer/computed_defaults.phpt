--TEST--
Each new object of a class with computed defaults gets them
--FILE--
<?php
enum Suit { case Hearts; }
class Card
{
    public $suit = Suit::Hearts;
    public $marks = [LATE => [LATE]];
}
class Joker extends Card { public function __construct(public int $worth = 1) {} }

function deal()
{
    try {
        $cards = [new Card, new Joker(2)];
    } catch (Error $error) {
        return $error->getMessage();
    }
    $cards[0]->marks[LATE][] = 'changed';
    return json_encode([$cards[0]->suit->name, $cards[0]->marks, $cards[1]->marks, $cards[1]->worth]);
}
echo deal(), "\n", deal(), "\n";
define('LATE', str_repeat('x', 2));
echo deal(), "\n", deal(), "\n", deal(), "\n";
--EXPECT--
Undefined constant "LATE"
Undefined constant "LATE"
["Hearts",{"xx":["xx","changed"]},{"xx":["xx"]},2]
["Hearts",{"xx":["xx","changed"]},{"xx":["xx"]},2]
["Hearts",{"xx":["xx","changed"]},{"xx":["xx"]},2]
