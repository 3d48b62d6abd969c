--TEST--
Time zones know their transitions, places and abbreviations
--FILE--
<?php
$zone = new DateTimeZone('Europe/London');
echo json_encode($zone->getTransitions(1577836800, 1609459200)), "\n";
echo json_encode($zone->getTransitions(4102444800, 4133980800)), "\n";
echo $zone->getLocation()['country_code'], ' ', $zone->getOffset(new DateTime('1970-01-01')), "\n";
echo implode(' ', DateTimeZone::listIdentifiers(DateTimeZone::PER_COUNTRY, 'NZ')), "\n";
var_dump(timezone_name_from_abbr('CET'), timezone_name_from_abbr('', -18000, 0), @date_default_timezone_set('Mars'));
ini_set('date.timezone', 'Asia/Kathmandu');
echo date_default_timezone_get(), date(' P', 1600000000), "\n";
echo json_encode(date_sun_info(1600000000, 52.37, 4.9)), "\n";
--EXPECT--
[{"ts":1577836800,"time":"2020-01-01T00:00:00+00:00","offset":0,"isdst":false,"abbr":"GMT"},{"ts":1585443600,"time":"2020-03-29T01:00:00+00:00","offset":3600,"isdst":true,"abbr":"BST"},{"ts":1603587600,"time":"2020-10-25T01:00:00+00:00","offset":0,"isdst":false,"abbr":"GMT"}]
[{"ts":4102444800,"time":"2100-01-01T00:00:00+00:00","offset":0,"isdst":false,"abbr":"GMT"},{"ts":4109878800,"time":"2100-03-28T01:00:00+00:00","offset":3600,"isdst":true,"abbr":"BST"},{"ts":4128627600,"time":"2100-10-31T01:00:00+00:00","offset":0,"isdst":false,"abbr":"GMT"}]
GB 3600
Pacific/Auckland Pacific/Chatham
string(13) "Europe/Berlin"
string(16) "America/New_York"
bool(false)
Asia/Kathmandu +05:45
{"sunrise":1599973939,"sunset":1600019999,"transit":1599996969,"civil_twilight_begin":1599971880,"civil_twilight_end":1600022058,"nautical_twilight_begin":1599969398,"nautical_twilight_end":1600024539,"astronomical_twilight_begin":1599966749,"astronomical_twilight_end":1600027188}
