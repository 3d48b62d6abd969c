--TEST--
Built-ins take objects and named callbacks as their signatures say, and refuse others
--FILE--
<?php
function attempt(callable $action)
{
    try {
        echo json_encode($action()), "\n";
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
}
foreach ([new DateTime('2020-02-03'), new class('2021-02-03') extends DateTime {}, new DateTimeImmutable('2022-02-03'), new stdClass] as $date) {
    attempt(fn() => date_format(date_modify($date, '+1 day'), 'Y-m-d'));
}
foreach (['strtoupper', '\strrev', 'missing', 'DateTime::missing'] as $name) {
    attempt(fn() => array_map($name, ['ab']));
    attempt(fn() => array_map(...[$name, []]));
}
$list = ['a' => 1, 'b' => 2];
array_walk($list, function (&$value) { $value *= 2; });
array_walk($list, function (int &$value, $key, $extra) { $value = "$key$value$extra"; }, '!');
array_walk($list, function (&$value, &$key) { $value .= '.'; });
echo json_encode([$list, (array) $name, (array) count($list), (array) "x$name"]), "\n";
--EXPECTF--
"2020-02-04"
"2021-02-04"
date_modify(): Argument #1 ($object) must be of type DateTime, DateTimeImmutable given
date_modify(): Argument #1 ($object) must be of type DateTime, stdClass given
["AB"]
[]
["ba"]
[]
array_map(): Argument #1 ($callback) must be a valid callback or null, function "missing" not found or invalid function name
array_map(): Argument #1 ($callback) must be a valid callback or null, function "missing" not found or invalid function name
array_map(): Argument #1 ($callback) must be a valid callback or null, class DateTime does not have a method "missing"
array_map(): Argument #1 ($callback) must be a valid callback or null, class DateTime does not have a method "missing"

Warning: {closure:%s:20}(): Argument #2 ($key) must be passed by reference, value given in %s on line %d

Warning: {closure:%s:20}(): Argument #2 ($key) must be passed by reference, value given in %s on line %d
[{"a":"a2!.","b":"b4!."},["DateTime::missing"],[2],["xDateTime::missing"]]
