--TEST--
foreach over an object that lists computed properties
--FILE--
<?php
class Stamp extends DateTime { public $own = 1; }
foreach ([new DateTime('2020-01-01'), new Stamp('2020-01-01'), new DateTimeZone('UTC'), new DateInterval('P1D')] as $object) {
    echo $object::class, ':';
    foreach ($object as $name => $value) echo " $name";
    echo "\n";
}
--EXPECT--
DateTime:
Stamp: own
DateTimeZone:
DateInterval: y m d h i s f invert days from_string
