--TEST--
A repeated time in a named zone is the first, and a chosen default outlasts the setting
--FILE--
<?php
foreach (['2021-10-31 02:30 Europe/Berlin', '2021-04-04 02:30 Australia/Sydney', '2021-11-07 01:30 America/New_York'] as $text)
    echo new DateTime($text)->format('c'), ' ', strtotime($text), "\n";
echo new DateTime('2021-10-31 02:30', new DateTimeZone('Europe/Berlin'))->format('c'), "\n";
date_default_timezone_set('Asia/Tokyo');
ini_set('date.timezone', 'Europe/Oslo');
echo date_default_timezone_get(), "\n";
var_dump(timezone_identifiers_list(0));
--EXPECT--
2021-10-31T02:30:00+02:00 1635640200
2021-04-04T02:30:00+11:00 1617463800
2021-11-07T01:30:00-04:00 1636263000
2021-10-31T02:30:00+01:00
Asia/Tokyo
array(0) {
}
