--TEST--
The functions on classes see what the calling scope may see
--FILE--
<?php
interface Named {} trait Mixin {}
class Base implements Named { public $open = 1; protected $guarded = 2; private $closed = 3; static $shared = 4;
    private function secret() {} function inside() { return [get_object_vars($this), get_class_methods($this)]; } }
class Derived extends Base { use Mixin; }
echo json_encode([get_object_vars(new Derived), (new Derived)->inside(), get_class_vars('Derived'), get_parent_class('Derived'),
    class_implements('Derived'), class_parents(new Derived), class_uses('Derived'), array_keys(get_mangled_object_vars(new Base)),
    is_a('Derived', 'Named'), is_a('Derived', 'Named', true), is_subclass_of('Base', 'Base'),
    method_exists('Derived', 'secret'), method_exists('Base', 'SECRET'), property_exists('Derived', 'closed'),
    class_alias('Base', 'Other'), new Derived instanceof Other, interface_exists('Base'), trait_exists('Mixin')]), "\n";
--EXPECT--
[{"open":1},[{"open":1,"guarded":2,"closed":3},["secret","inside"]],{"open":1,"shared":4},"Base",{"Named":"Named"},{"Base":"Base"},{"Mixin":"Mixin"},["open","\u0000*\u0000guarded","\u0000Base\u0000closed"],false,true,false,false,true,false,true,true,false,true]
