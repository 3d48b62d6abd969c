--TEST--
A callback that is used again still depends on where it is used from
--FILE--
<?php
class Base {
    static function name() { return static::class; }
    private static function hidden() { return 'hidden'; }
    function own() { return 'own ' . static::class; }
    function from_inside($callback) { return attempt(fn () => call_user_func($callback)) . ' ' . attempt(fn () => $callback()); }
    static function from_class($callback) { return attempt(fn () => call_user_func($callback, ...[])); }
}
class Child extends Base {}
class Other { static function __callStatic($name, $arguments) { return "magic $name"; } }
class_alias('Child', 'Same');

function attempt($call) {
    try { return $call(); } catch (Error $error) { return get_class($error); }
}
$callbacks = ['Base::name', 'Child::name', 'base::NAME', 'Same::name', 'Base::hidden', 'Base::own', 'Other::any',
    ['Base', 'name'], ['Child', 'name'], ['Base', 'hidden'], ['Base', 'own'], [new Child, 'name'], [new Child, 'own']];
foreach ($callbacks as $callback) {
    $seen = [];
    for ($turn = 0; $turn < 3; $turn++) {
        $seen[] = implode(', ', [attempt(fn () => $callback()), attempt(fn () => array_map($callback, [1])[0]),
            Child::from_class($callback), (new Child)->from_inside($callback), (new Base)->from_inside($callback)]);
    }
    echo implode(' BUT ', array_unique($seen)), "\n";
}
--EXPECT--
Base, Base, Base, Child Base, Base Base
Child, Child, Child, Child Child, Child Child
Base, Base, Base, Child Base, Base Base
Child, Child, Child, Child Child, Child Child
Error, TypeError, hidden, hidden hidden, hidden hidden
Error, TypeError, TypeError, own Child Error, own Base Error
magic any, magic any, magic any, magic any magic any, magic any magic any
Base, Base, Base, Child Base, Base Base
Child, Child, Child, Child Child, Child Child
Error, TypeError, hidden, hidden hidden, hidden hidden
Error, TypeError, TypeError, own Child Error, own Base Error
Child, Child, Child, Child Child, Child Child
own Child, own Child, own Child, own Child own Child, own Child own Child
