--TEST--
A built-in that is an instruction gives what a call of it gives, for each kind of operand and of result
--FILE--
<?php
class Base { private $hidden; public $shown; static $shared; }
#[AllowDynamicProperties]
class Derived extends Base { function __toString(): string { return 'derived'; } }

function derived() { $object = new Derived; $object->added = null; return $object; }
function closed() { fclose($file = fopen('php://memory', 'r')); return $file; }
function same($value) { return is_string($value) ? "$value" . substr('.', 1) : $value; }
function outcome(Closure $call): string
{
    $said = '';
    set_error_handler(function ($level, $message) use (&$said) { $said .= $message; });
    try {
        return serialize($call()) . $said;
    } catch (Error $error) {
        return $error->getMessage() . $said;
    } finally {
        restore_error_handler();
    }
}

$texts = ["''", "' Ab\\tc\\0'", "'b'", '12', 'null', '[]', 'derived()'];
$offsets = ['0', '2', '-1', '9', "'1'", 'null'];
$mixed = ["'1'", "'x'", "' 1e3'", '1', '1.0', 'null', 'true', '[1]', 'derived()'];
$lists = ['[]', "[null, 'x', 1]", "['01', 1.0, [1]]", "['a' => derived(), 'b' => 'derived']", "'x'"];
$classes = ["'Base'", "'\\\\derived'", "'Countable'", "'ArrayObject'", "'None'", "''", 'derived()', '[]'];
$lasting = new Base;
spl_autoload_register(fn($name) => trigger_error("asked for $name"));
$cases = [
    ['substr', $texts, $offsets], ['substr', $texts, $offsets, $offsets],
    ['strpos', $texts, $texts], ['strpos', $texts, ["'b'", "''", '12'], $offsets],
    ['str_contains', $texts, $texts], ['str_starts_with', $texts, [...$texts, "' A'"]],
    ['str_ends_with', $texts, [...$texts, "'0'"]],
    ['trim', $texts], ['ltrim', $texts], ['rtrim', $texts], ['strtolower', $texts], ['strtoupper', $texts],
    ['is_numeric', $mixed], ['current', $lists],
    ['is_resource', [...$mixed, 'STDIN', 'closed()']], ['spl_object_id', ['$GLOBALS["lasting"]', '1', 'null']],
    ['class_exists', $classes], ['class_exists', $classes, ['true', 'false', '0']],
    ['in_array', $mixed, $lists], ['in_array', $mixed, $lists, ['true', 'false', '1']],
    ['property_exists', ['derived()', 'new Base', 'new ArrayObject([1])', "'Derived'", "'None'", '1'],
        ["'hidden'", "'shown'", "'shared'", "'added'", "'none'", "''", '0']],
];
$operands = [
    fn($value, $name) => ['', $value],
    fn($value, $name) => ["\$$name = $value;", "\$$name"],
    fn($value, $name) => ["\$$name = $value; \$also_$name = &\$$name;", "\$$name"],
    fn($value, $name) => ['', "same($value)"],
];
$results = ['return %s;', '$r = "x$unique"; $r = %s; return $r;', '$r = &$other; $r = %s; return $other;'];

mt_srand(1);
$count = 0;
foreach ($cases as $choices) {
    $function = array_shift($choices);
    $tuples = [[]];
    foreach ($choices as $values)
        $tuples = array_merge(...array_map(fn($tuple) => array_map(fn($value) => [...$tuple, $value], $values), $tuples));
    foreach ($tuples as $tuple) {
        for ($turn = 0; $turn < 6; $turn++, $count++) {
            $parts = array_map(fn($value, $name) => $operands[mt_rand(0, 3)]($value, $name), $tuple,
                array_slice(['a', 'b', 'c'], 0, count($tuple)));
            $arguments = implode(', ', array_column($parts, 1));
            $head = 'declare(strict_types=' . $turn % 2 . '); return function () { $unique = 1; '
                . "\$function = '$function'; " . implode(' ', array_column($parts, 0));
            $direct = $head . sprintf($results[$turn % 3], "$function($arguments)") . '};';
            if (outcome(eval($direct)) !== outcome(eval("$head return \$function($arguments); };")))
                echo $direct, "\n";
        }
    }
}
echo $count, "\n";
?>
--EXPECT--
5682
