--TEST--
array_keys() and in_array() agree with == and === for every pair of values, also behind references
--FILE--
<?php
enum Suit { case Hearts; case Spades; }
$values = [null, false, true, 0, 1, -0.0, 1.0, 1.5, NAN, '', '0', '1', '1.0', 'a', [], [1], new stdClass, new stdClass,
    Suit::Hearts, Suit::Spades, STDIN];
$referring = $values;
foreach ($referring as &$element)
    $kept[] = &$element;
$holed = [5 => 'gone', ...$values, 'name' => 1];
unset($holed[0]);
$agreements = 0;
foreach ([$values, $referring, $holed] as $haystack) {
    foreach ($values as $needle) {
        $identical = array_keys(array_filter($haystack, fn($value) => $value === $needle));
        $equal = array_keys(array_filter($haystack, fn($value) => @($needle == $value)));
        $agreements += array_keys($haystack, $needle, true) === $identical && @array_keys($haystack, $needle) === $equal
            && in_array($needle, $haystack, true) === (bool)$identical;
    }
}
echo $agreements, ' of ', 3 * count($values), "\n";
--EXPECT--
63 of 63
