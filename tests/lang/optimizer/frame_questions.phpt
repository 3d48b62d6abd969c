--TEST--
func_get_args(), func_num_args() and get_called_class() see the frame that asks
--FILE--
<?php
function listed($first = "default", &$second = null)
{
    $first = "changed";
    return [func_num_args(), func_get_args()];
}
function yielded($first, ...$rest) { unset($first); yield func_get_args(); yield listed(...$rest); yield listed(1, $rest, 3); }
class Base
{
    public static function name() { return get_called_class(); }
    public function later() { return fn() => get_called_class(); }
}
class Derived extends Base {}

$two = 2;
echo json_encode([listed(), listed(1, $two, 3, 4), listed(second: $two), iterator_to_array(yielded(1, 2, 3))]), "\n";
echo Derived::name(), " ", (new Derived)->later()(), "\n";
foreach (["func_get_args", "func_num_args", "get_called_class"] as $name)
    try { eval("$name();"); } catch (Error $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
[[0,[]],[4,["changed",2,3,4]],[2,["changed",2]],[[null,2,3],[2,["changed",3]],[3,["changed",[2,3],3]]]]
Derived Derived
func_get_args() cannot be called from the global scope
func_num_args() must be called from a function context
get_called_class() must be called from within a class
