--TEST--
Days follow the clock across a change of offset, and hours do not
--FILE--
<?php
$zone = new DateTimeZone('America/New_York');
foreach (['2010-03-13 04:30', '2010-11-06 04:30', '2000-01-31'] as $text) {
    $start = new DateTimeImmutable($text, $zone);
    foreach (['P1D', 'PT24H', 'P1M', 'P1Y2M3W4DT5H6M7S'] as $duration) {
        $interval = new DateInterval($duration);
        $end = $start->add($interval);
        echo $end->format('c '), $start->sub($interval)->format('c '), $start->diff($end)->format('%R %y %m %d %H:%I:%S %a'), "\n";
    }
}
$date = new DateTime('2020-01-01 12:00:00.25 +02:00');
echo $date->setISODate(2021, 1, 7)->setTime(25, 0)->modify('-1 ms')->setTimezone($zone)->format('c u'), "\n";
var_dump($date < new DateTime('2022-01-01'), $date == DateTimeImmutable::createFromMutable($date));
foreach (new DatePeriod($start, DateInterval::createFromDateString('last friday of next month'), 3) as $key => $day) {
    echo $key, ' ', $day->format('Y-m-d'), "\n";
}
foreach (DatePeriod::createFromISO8601String('R2/2012-07-01T00:00:00Z/P7D')->getIterator() as $day) {
    echo $day->format('c'), "\n";
}
--EXPECT--
2010-03-14T04:30:00-04:00 2010-03-12T04:30:00-05:00 + 0 0 1 00:00:00 1
2010-03-14T05:30:00-04:00 2010-03-12T04:30:00-05:00 + 0 0 1 01:00:00 1
2010-04-13T04:30:00-04:00 2010-02-13T04:30:00-05:00 + 0 1 0 00:00:00 31
2011-06-07T09:36:07-04:00 2008-12-18T23:23:53-05:00 + 1 2 25 05:06:07 451
2010-11-07T04:30:00-05:00 2010-11-05T04:30:00-04:00 + 0 0 1 00:00:00 1
2010-11-07T03:30:00-05:00 2010-11-05T04:30:00-04:00 + 0 0 0 24:00:00 0
2010-12-06T04:30:00-05:00 2010-10-06T04:30:00-04:00 + 0 1 0 00:00:00 30
2012-01-31T09:36:07-05:00 2009-08-11T23:23:53-04:00 + 1 2 25 05:06:07 451
2000-02-01T00:00:00-05:00 2000-01-30T00:00:00-05:00 + 0 0 1 00:00:00 1
2000-02-01T00:00:00-05:00 2000-01-30T00:00:00-05:00 + 0 0 1 00:00:00 1
2000-03-02T00:00:00-05:00 1999-12-31T00:00:00-05:00 + 0 1 0 00:00:00 31
2001-04-25T05:06:07-04:00 1998-11-05T18:53:53-05:00 + 1 2 25 05:06:07 450
2021-01-10T17:59:59-05:00 999000
bool(true)
bool(true)
0 2000-01-31
1 2000-02-25
2 2000-03-31
3 2000-04-28
2012-07-01T00:00:00+00:00
2012-07-08T00:00:00+00:00
2012-07-15T00:00:00+00:00
