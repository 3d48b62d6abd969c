--TEST--
A class describes all its members
--FILE--
<?php
/** A shape. */
abstract class Shape implements Countable { final public const int SIDES = 0; protected static array $known = ['a' => 1];
    public private(set) ?string $name = null; public int $area { get => 0; }
    function __construct(protected readonly float $scale = 1.0) {}
    abstract static function &make(self|int $from = self::SIDES, string ...$tags): static; }
enum Suit: string { case Hearts = 'H'; }
echo new ReflectionClass('Shape'), new ReflectionClassConstant('Suit', 'Hearts'), new ReflectionFunction('strlen');
--EXPECTF--
/** A shape. */
Class [ <user> <iterateable> abstract class Shape implements Countable ] {
  @@ %s 3-6

  - Constants [1] {
    Constant [ final public int SIDES ] { 0 }
  }

  - Static properties [1] {
    Property [ protected static array $known = ['a' => 1] ]
  }

  - Static methods [1] {
    Method [ <user> abstract static public method &make ] {
      @@ %s 6 - 6

      - Parameters [2] {
        Parameter #0 [ <optional> Shape|int $from = self::SIDES ]
        Parameter #1 [ <optional> string ...$tags ]
      }
      - Return [ static ]
    }
  }

  - Properties [3] {
    Property [ final public private(set) ?string $name = NULL ]
    Property [ public virtual int $area { get; } ]
    Property [ protected readonly float $scale ]
  }

  - Methods [2] {
    Method [ <user, ctor> public method __construct ] {
      @@ %s 5 - 5

      - Parameters [1] {
        Parameter #0 [ <optional> float $scale = 1.0 ]
      }
    }

    Method [ <internal:Core, inherits Countable> abstract public method count ] {

      - Parameters [0] {
      }
      - Tentative return [ int ]
    }
  }
}
Constant [ public Suit Hearts ] { Object }
Function [ <internal:Core> function strlen ] {

  - Parameters [1] {
    Parameter #0 [ <required> string $string ]
  }
  - Return [ int ]
}
