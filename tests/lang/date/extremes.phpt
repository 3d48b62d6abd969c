--TEST--
No number or text is too large for the date functions
--FILE--
<?php
foreach ([PHP_INT_MAX, PHP_INT_MIN] as $extreme) {
    $date = new DateTime('2000-01-01 Europe/Paris');
    $interval = new DateInterval('P1D');
    $interval->y = $interval->d = $interval->s = $extreme;
    $date->setDate($extreme, $extreme, $extreme)->setTime($extreme, $extreme, $extreme)->add($interval)->format('c W');
    echo gmdate('c', $extreme), "\n";
}
var_dump(strtotime(str_repeat('+1 sec ', 10000), 0), strtotime('@' . str_repeat('9', 100)));
--EXPECT--
292277026596-12-04T15:30:07+00:00
-292277022657-01-27T08:29:52+00:00
int(10000)
bool(false)
