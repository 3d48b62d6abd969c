--TEST--
Objects, enums and lists are compared alike as variables and as temporaries
--FILE--
<?php
enum Suit { case Hearts; case Clubs; }
function same($value) { return $value; }
$values = [Suit::Hearts, Suit::Clubs, new stdClass, new stdClass, null, true, false, "Hearts", [], [1, "a"],
    [1, strtolower("A")], ["1", "a"], [1, "b"], [1 => "a", 0 => 1], new DateTime("2020-01-01"), new DateTimeImmutable("2020-01-01")];
foreach ($values as $left) {
    foreach ($values as $right) {
        $answers = [$left == $right, same($left) == same($right), in_array($left, [$right]), !($left != same($right))];
        echo count(array_unique($answers)) > 1 ? "?" : ($left === $right ? "=" : ($answers[0] ? "~" : "."));
    }
    echo "\n";
}
echo [1, 2, 3] <=> [1, 2, same(4)], [1, 2, same(10)] <=> [1, 2, "9"], "\n";
--EXPECT--
=....~..........
.=...~..........
..=~.~..........
..~=.~..........
....=.~.~.......
~~~~.=.~.~~~~~~~
....~.=.~.......
.....~.=........
....~.~.=.......
.....~...==~.~..
.....~...==~.~..
.....~...~~=.~..
.....~......=...
.....~...~~~.=..
.....~........=~
.....~........~=
-11
