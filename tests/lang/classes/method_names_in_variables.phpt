--TEST--
A method's name in a variable or a callback means what each caller's scope makes of it, however often it is used
--FILE--
<?php
class Base
{
    private function hidden() { return "Base::hidden"; }
    protected function guarded() { return "Base::guarded"; }
    public function open() { return "Base::open"; }
    public static function shared() { return static::class . "::shared"; }

    public function ask($object, $name) { return [$object->$name(), call_user_func([$object, $name]), is_callable([$object, $name])]; }
}

class Child extends Base
{
    public function hidden() { return "Child::hidden"; }
    public function __call($name, $arguments) { return "__call($name)"; }
}

function outside($object, $name)
{
    try {
        return [is_callable([$object, $name]), $object->$name(), array_map([$object, $name], [1])[0]];
    } catch (Error $error) {
        return $error->getMessage();
    }
}

foreach (["hidden", "guarded", "OPEN", "shared", strrev("nepo")] as $name) {
    $answers = [];
    for ($turn = 0; $turn < 3; $turn++) {
        foreach ([new Base, new Child] as $object) {
            $answers[json_encode([(new Base)->ask($object, $name), outside($object, $name)])] = true;
        }
    }
    echo implode("\n", array_keys($answers)), "\n";
}
--EXPECT--
[["Base::hidden","Base::hidden",true],"Call to private method Base::hidden() from global scope"]
[["Base::hidden","Base::hidden",true],[true,"Child::hidden","Child::hidden"]]
[["Base::guarded","Base::guarded",true],"Call to protected method Base::guarded() from global scope"]
[["Base::guarded","Base::guarded",true],[true,"__call(guarded)","__call(guarded)"]]
[["Base::open","Base::open",true],[true,"Base::open","Base::open"]]
[["Base::shared","Base::shared",true],[true,"Base::shared","Base::shared"]]
[["Child::shared","Child::shared",true],[true,"Child::shared","Child::shared"]]
[["Base::open","Base::open",true],[true,"Base::open","Base::open"]]
