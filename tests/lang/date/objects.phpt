--TEST--
The date classes are dumped, serialized and cloned with their state, and refuse bad input
--FILE--
<?php
class Appointment extends DateTime
{
    private $room = 7;
}
class Hollow extends DateTimeZone
{
    public function __construct() {}
}
$date = new Appointment('2020-05-06 07:08:09.1 CEST');
$period = new DatePeriod(new DateTime('2020-01-01'), new DateInterval('P1W'), 2);
foreach ([$date, new DateTimeZone('-03:30'), new DateInterval('P1YT2S'), $period] as $object) {
    echo json_encode($object), "\n", strtr(serialize(unserialize(serialize(clone $object))), "\0", '~'), "\n";
}
$attempts = [
    fn () => new DateTime('the day after'),
    fn () => new DateTimeZone('../../etc/hostname'),
    fn () => new DateInterval('P1'),
    fn () => (new Hollow)->getName(),
    fn () => DateTime::__set_state(['date' => 'now']),
    fn () => $period->recurrences = 3,
    fn () => $date->sub(DateInterval::createFromDateString('3 weekdays')),
];
foreach ($attempts as $attempt) {
    try {
        $attempt();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECT--
{"date":"2020-05-06 07:08:09.100000","timezone_type":2,"timezone":"CEST"}
O:11:"Appointment":4:{s:4:"date";s:26:"2020-05-06 07:08:09.100000";s:13:"timezone_type";i:2;s:8:"timezone";s:4:"CEST";s:17:"~Appointment~room";i:7;}
{"timezone_type":1,"timezone":"-03:30"}
O:12:"DateTimeZone":2:{s:13:"timezone_type";i:1;s:8:"timezone";s:6:"-03:30";}
{"y":1,"m":0,"d":0,"h":0,"i":0,"s":2,"f":0,"invert":0,"days":false,"from_string":false}
O:12:"DateInterval":10:{s:1:"y";i:1;s:1:"m";i:0;s:1:"d";i:0;s:1:"h";i:0;s:1:"i";i:0;s:1:"s";i:2;s:1:"f";d:0;s:6:"invert";i:0;s:4:"days";b:0;s:11:"from_string";b:0;}
{"start":{"date":"2020-01-01 00:00:00.000000","timezone_type":3,"timezone":"UTC"},"current":null,"end":null,"interval":{"y":0,"m":0,"d":7,"h":0,"i":0,"s":0,"f":0,"invert":0,"days":false,"from_string":false},"recurrences":3,"include_start_date":true,"include_end_date":false}
O:10:"DatePeriod":7:{s:5:"start";O:8:"DateTime":3:{s:4:"date";s:26:"2020-01-01 00:00:00.000000";s:13:"timezone_type";i:3;s:8:"timezone";s:3:"UTC";}s:7:"current";N;s:3:"end";N;s:8:"interval";O:12:"DateInterval":10:{s:1:"y";i:0;s:1:"m";i:0;s:1:"d";i:7;s:1:"h";i:0;s:1:"i";i:0;s:1:"s";i:0;s:1:"f";d:0;s:6:"invert";i:0;s:4:"days";b:0;s:11:"from_string";b:0;}s:11:"recurrences";i:3;s:18:"include_start_date";b:1;s:16:"include_end_date";b:0;}
DateMalformedStringException: Failed to parse time string (the day after) at position 0 (t): The timezone could not be found in the database
DateInvalidTimeZoneException: DateTimeZone::__construct(): Unknown or bad timezone (../../etc/hostname)
DateMalformedIntervalStringException: Unknown or bad format (P1)
DateObjectError: Object of type Hollow (inheriting DateTimeZone) has not been correctly initialized by calling parent::__construct() in its constructor
Error: Invalid serialization data for DateTime object
Error: Cannot modify readonly property DatePeriod::$recurrences
DateInvalidOperationException: DateTime::sub(): Only non-special relative time specifications are supported for subtraction
