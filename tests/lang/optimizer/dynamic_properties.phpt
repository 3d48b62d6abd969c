--TEST--
A class's dynamic properties are told from declared ones that the code cannot see
--FILE--
<?php
#[AllowDynamicProperties]
class Base
{
    private $secret = "private";
    protected $guarded = "protected";
    public function secret() { return $this->secret; }
    public function tally() { $this->count++; $this->list[] = $this->count; return [$this->count, isset($this->none), $this->list]; }
}
class Derived extends Base
{
    public function __isset($name) { echo "isset($name) "; return false; }
}
foreach ([new Base, new Derived, new Derived] as $object) {
    $object->count = 0;
    $object->list = [];
    $copy = (array) $object;
    echo json_encode([$object->tally(), $object->tally(), $copy["count"], sizeof($object->list), boolval($object->list)]), "\n";
    foreach ([fn() => $object->secret = "outer", fn() => $object->secret, fn() => $object->guarded, fn() => $object->guarded = 1] as $use)
        try { echo $use(), " "; } catch (Error $error) { echo $error->getMessage(), " "; }
    echo $object->secret(), "\n";
}
try { sizeof($object); } catch (TypeError $error) { echo $error->getMessage(), "\n", $error->getTraceAsString(), "\n"; }
--EXPECT--
[[1,false,[1]],[2,false,[1,2]],0,2,true]
Cannot access private property Base::$secret Cannot access private property Base::$secret Cannot access protected property Base::$guarded Cannot access protected property Base::$guarded private
isset(none) isset(none) [[1,false,[1]],[2,false,[1,2]],0,2,true]
outer outer Cannot access protected property Derived::$guarded Cannot access protected property Derived::$guarded private
isset(none) isset(none) [[1,false,[1]],[2,false,[1,2]],0,2,true]
outer outer Cannot access protected property Derived::$guarded Cannot access protected property Derived::$guarded private
sizeof(): Argument #1 ($value) must be of type Countable|array, Derived given
#0 {main}
