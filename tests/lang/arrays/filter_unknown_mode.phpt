--TEST--
array_filter() passes only the value under a mode that it does not know
--FILE--
<?php
foreach ([0, ARRAY_FILTER_USE_KEY, ARRAY_FILTER_USE_BOTH, 3, -1] as $mode)
    array_filter(['key' => 'value'], fn(...$arguments) => print implode(' ', $arguments) . "\n", $mode);
--EXPECT--
value
key
value key
value
value
