--TEST--
switch compares loosely and match strictly, with and without a table
--FILE--
<?php
foreach ([1, "1", 2.0, "b", "x", null, 9] as $v) {
    switch ($v) { case 1: echo "one"; case 2: echo "two"; break; default: echo "other"; break; case 3: echo "three"; }
    switch ($v) { case "a": case "b": case "c": echo "/letter"; }
    try { echo "/", match ($v) { 1, 2, 3 => "int", 4 => "four" }, "\n"; } catch (UnhandledMatchError $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
onetwo/int
onetwo/Unhandled match case '1'
two/Unhandled match case 2.0
other/letter/Unhandled match case 'b'
other/Unhandled match case 'x'
other/Unhandled match case NULL
other/Unhandled match case 9
