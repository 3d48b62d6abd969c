--TEST--
Keywords can name members and arguments, and enum is one only before a name
--FILE--
<?php
class enum
{
    const list = 'constant';
    public $class = 'property';
    static function new($array) { return $array; }
}
function readonly() { return 'function'; }
echo enum::list, ' ', new enum()->class, ' ', enum::new(array: 'method'), ' ', readonly(), "\n";
--EXPECT--
constant property method function
