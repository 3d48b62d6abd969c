--TEST--
#[Deprecated] and #[NoDiscard] quote their arguments
--FILE--
<?php
#[Deprecated('use g()', since: '2.0')] function f() {}
#[Deprecated] trait Old {}
class Box { use Old; #[Deprecated(self::WHY)] const WHY = 'it is old'; #[NoDiscard('it is new')] function copy() { return 1; } }
f();
echo Box::WHY, "\n";
(new Box)->copy();
(void) (new Box)->copy();
--EXPECTF--
Deprecated: Trait Old used by Box is deprecated in %s on line 4

Deprecated: Function f() is deprecated since 2.0, use g() in %s on line 5

Deprecated: Constant Box::WHY is deprecated, it is old in %s on line 6
it is old

Warning: The return value of method Box::copy() should either be used or intentionally ignored by casting it as (void), it is new in %s on line 7
