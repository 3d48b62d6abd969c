--TEST--
strtotime() reads absolute and relative formats
--FILE--
<?php
date_default_timezone_set('Europe/Amsterdam');
$texts = [
    '2008-06-30', '10/27/2006 4:08 pm', '22DEC78', '14 III 1879', 'July 1st, 2008', '30.6.2008 19.19', '2008W27',
    '2008.197', '20080701T22:38:07', '10/Oct/2000:13:55:36 -0700', 'Thu, 21 Dec 2000 16:01:07 +0200', '@86400',
    '2008-07-01T22:35:17.03+08:00', '12:00 America/New_York', 'tomorrow noon', 'yesterday 14:00', 'back of 7pm',
    'monday', 'last friday', 'sunday this week', 'second friday of next month', 'last day of february 2024',
    '+3 weekdays', '2 weeks 3 days ago', '+1 month', '2021-03-28 02:30', 'May 18 5:05pm', '', 'soon', '25:00',
];
foreach ($texts as $text) {
    $time = strtotime($text, 1612094400);
    echo $text, ': ', $time === false ? 'false' : date('D c', $time), "\n";
}
echo json_encode(date_parse('2020-02-30 10:00:00.5 CEST +1 week')), "\n";
echo json_encode(date_parse('2020-01-01 2021-01-01 !')['errors']), "\n";
--EXPECT--
2008-06-30: Mon 2008-06-30T00:00:00+02:00
10/27/2006 4:08 pm: Fri 2006-10-27T16:08:00+02:00
22DEC78: Fri 1978-12-22T00:00:00+01:00
14 III 1879: Fri 1879-03-14T00:00:00+00:19
July 1st, 2008: Tue 2008-07-01T00:00:00+02:00
30.6.2008 19.19: Mon 2008-06-30T19:19:00+02:00
2008W27: Mon 2008-06-30T00:00:00+02:00
2008.197: Tue 2008-07-15T00:00:00+02:00
20080701T22:38:07: Tue 2008-07-01T22:38:07+02:00
10/Oct/2000:13:55:36 -0700: Tue 2000-10-10T22:55:36+02:00
Thu, 21 Dec 2000 16:01:07 +0200: Thu 2000-12-21T15:01:07+01:00
@86400: Fri 1970-01-02T01:00:00+01:00
2008-07-01T22:35:17.03+08:00: Tue 2008-07-01T16:35:17+02:00
12:00 America/New_York: Sun 2021-01-31T18:00:00+01:00
tomorrow noon: Mon 2021-02-01T12:00:00+01:00
yesterday 14:00: Sat 2021-01-30T14:00:00+01:00
back of 7pm: Sun 2021-01-31T19:15:00+01:00
monday: Mon 2021-02-01T00:00:00+01:00
last friday: Fri 2021-01-29T00:00:00+01:00
sunday this week: Sun 2021-01-31T00:00:00+01:00
second friday of next month: Fri 2021-02-12T00:00:00+01:00
last day of february 2024: Thu 2024-02-29T00:00:00+01:00
+3 weekdays: Wed 2021-02-03T13:00:00+01:00
2 weeks 3 days ago: Thu 2021-01-14T13:00:00+01:00
+1 month: Wed 2021-03-03T13:00:00+01:00
2021-03-28 02:30: Sun 2021-03-28T03:30:00+02:00
May 18 5:05pm: Tue 2021-05-18T17:05:00+02:00
: false
soon: false
25:00: false
{"year":2020,"month":2,"day":30,"hour":10,"minute":0,"second":0,"fraction":0.5,"warning_count":1,"warnings":{"35":"The parsed date was invalid"},"error_count":0,"errors":[],"is_localtime":true,"zone_type":2,"zone":3600,"is_dst":true,"tz_abbr":"CEST","relative":{"year":0,"month":0,"day":7,"hour":0,"minute":0,"second":0}}
{"11":"Double date specification","22":"Unexpected character"}
