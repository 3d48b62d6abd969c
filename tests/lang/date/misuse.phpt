--TEST--
Letters of a format out of their order, and periods made of unconstructed objects
--FILE--
<?php
function attempt(callable $action) {
    try { echo json_encode($action()), "\n"; } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}

foreach ([['a', 'pm'], ['aH', 'pm10'], ['zY', '1002021'], ['s?', '4x']] as [$format, $text]) {
    $parsed = date_parse_from_format($format, $text);
    echo json_encode([$parsed['year'], $parsed['hour'], $parsed['second'], $parsed['error_count'], $parsed['errors']]), "\n";
}
class NoDate extends DateTime { function __construct() {} }
class NoPeriod extends DatePeriod { function __construct() {} }
attempt(fn () => new DatePeriod(new NoDate, new DateInterval('P1D'), 1));
attempt(fn () => new DatePeriod(new DateTime, new DateInterval('P1D'), new NoDate));
attempt(fn () => iterator_to_array(new NoPeriod));
attempt(fn () => new NoPeriod()->getStartDate());
--EXPECT--
[false,false,false,1,["Meridian can only come after an hour has been found"]]
[false,10,0,1,["Meridian can only come after an hour has been found"]]
[2021,false,false,1,["A 'day of year' can only come after a year has been found"]]
[false,false,false,1,["A two digit second could not be found"]]
DateObjectError: Object of type DateTimeInterface has not been correctly initialized by calling parent::__construct() in its constructor
DateObjectError: Object of type DateTimeInterface has not been correctly initialized by calling parent::__construct() in its constructor
DateObjectError: Object of type DatePeriod has not been correctly initialized by calling parent::__construct() in its constructor
DateObjectError: Object of type NoPeriod (inheriting DatePeriod) has not been correctly initialized by calling parent::__construct() in its constructor
