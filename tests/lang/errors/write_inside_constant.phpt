--TEST--
A property of a constant cannot be written
--FILE--
<?php
enum Suit { case Hearts; }
echo "not reached";
Suit::Hearts->name = 'Spades';
--EXPECTF--
Fatal error: Cannot use temporary expression in write context in %s on line 4
