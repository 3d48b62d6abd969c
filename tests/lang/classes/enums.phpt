--TEST--
Cases are singletons that can be listed and found by value
--FILE--
<?php
enum Suit: string { case Hearts = 'H'; case Seven = '7'; const Wild = self::Hearts; }
enum Level: int { case Low = 1; case High = 1 + 9; }
var_dump(Suit::cases(), Suit::from('H') === Suit::Wild, Suit::from(7), Level::from('10'), Level::tryFrom(2), Level::Low instanceof BackedEnum);
foreach ([fn() => Suit::from('x'), fn() => Level::from(3), fn() => Level::from('x'), fn() => new Suit, fn() => clone Level::Low] as $attempt)
    try { $attempt(); } catch (Error $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
--EXPECT--
array(2) {
  [0]=>
  enum(Suit::Hearts)
  [1]=>
  enum(Suit::Seven)
}
bool(true)
enum(Suit::Seven)
enum(Level::High)
NULL
bool(true)
ValueError: "x" is not a valid backing value for enum Suit
ValueError: 3 is not a valid backing value for enum Level
TypeError: Level::from(): Argument #1 ($value) must be of type int, string given
Error: Cannot instantiate enum Suit
Error: Trying to clone an uncloneable object of class Level
