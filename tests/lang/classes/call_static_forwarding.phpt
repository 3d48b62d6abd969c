--TEST--
self:: and parent:: reach their own __callStatic(), and pass on what static means
--FILE--
<?php
error_reporting(E_ALL & ~E_DEPRECATED);
class Top {
    static function __callStatic($name, $arguments) { echo 'Top:', static::class, ' '; }
    static function throughSelf() {
        $name = 'missing';
        self::missing(); self::$name(); self::missing(named: 1); (self::missing(...))(); call_user_func('self::missing');
        array_map(['self', 'missing'], [1]); forward_static_call(['Top', 'missing']); Top::missing();
        echo "\n";
    }
    function withObject() { self::missing(); Top::missing(); static::missing(); call_user_func('Top::missing'); echo "\n"; }
}
class Middle extends Top {
    static function throughParent() { parent::missing(); (parent::missing(...))(); call_user_func('parent::missing'); echo "\n"; }
}
class Overriding extends Middle { static function __callStatic($name, $arguments) { echo 'Overriding:', static::class, ' '; } }
class Inheriting extends Middle {}
foreach (['Inheriting', 'Overriding', 'Inheriting'] as $class) {
    $class::throughSelf();
    $class::throughParent();
    (new $class)->withObject();
}
--EXPECT--
Top:Inheriting Top:Inheriting Top:Inheriting Top:Inheriting Top:Inheriting Top:Inheriting Top:Top Top:Top 
Top:Inheriting Top:Inheriting Top:Inheriting 
Top:Inheriting Top:Top Top:Inheriting Top:Inheriting 
Top:Overriding Top:Overriding Top:Overriding Top:Overriding Top:Overriding Top:Overriding Top:Top Top:Top 
Top:Overriding Top:Overriding Top:Overriding 
Top:Overriding Top:Top Overriding:Overriding Top:Overriding 
Top:Inheriting Top:Inheriting Top:Inheriting Top:Inheriting Top:Inheriting Top:Inheriting Top:Top Top:Top 
Top:Inheriting Top:Inheriting Top:Inheriting 
Top:Inheriting Top:Top Top:Inheriting Top:Inheriting 
