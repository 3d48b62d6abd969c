--TEST--
what one use of a member has learnt does not let another use or another scope in
--FILE--
<?php
class Box {
    private $secret = 'private';
    public private(set) int $size = 1;
    public $name = 'property';
    const name = 'constant';
    public function name() { return 'method'; }
    private function hidden() { return 'hidden'; }
    public function inside() { return [$this->secret, $this->size++, $this->hidden(), call_user_func([$this, 'hidden'])]; }
}
$box = new Box;
$tries = [fn() => $box->secret, fn() => $box->size, fn() => $box->size = 9, fn() => $box->hidden(),
          fn() => [$box, 'hidden'](), fn() => Box::name(), fn() => $box->name . Box::name . $box->name(), fn() => $box->{1} ?? 'none'];
for ($round = 0; $round < 2; $round++) {
    echo implode(' ', $box->inside()), "\n";
    foreach ($tries as $try) {
        try { echo $try(), "\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
    }
}
--EXPECT--
private 1 hidden hidden
Cannot access private property Box::$secret
2
Cannot modify private(set) property Box::$size from global scope
Call to private method Box::hidden() from global scope
Call to private method Box::hidden() from global scope
Non-static method Box::name() cannot be called statically
propertyconstantmethod
none
private 2 hidden hidden
Cannot access private property Box::$secret
3
Cannot modify private(set) property Box::$size from global scope
Call to private method Box::hidden() from global scope
Call to private method Box::hidden() from global scope
Non-static method Box::name() cannot be called statically
propertyconstantmethod
none
