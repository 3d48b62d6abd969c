--TEST--
date() and its kin show every letter, before 1970 and beyond the zone's last transition
--FILE--
<?php
$letters = 'd D j l N S w z W F m M n t L o X x Y y a A B g G h H i s u v e I O P p T Z c r U \\Y';
foreach (['UTC', 'America/St_Johns', 'Australia/Lord_Howe'] as $zone) {
    date_default_timezone_set($zone);
    foreach ([0, -86401, 1609459199, 951782400, 4118083200] as $time) {
        echo date($letters, $time), "\n";
    }
}
echo gmdate($letters, 1234567890), "\n", idate('y', 1234567890), "\n";
echo json_encode([getdate(1234567890), localtime(1234567890, true)]), "\n";
var_dump(mktime(25, -1, 0, 14, 0, 21), gmmktime(0, 0, 0, 2, 30, 1900), checkdate(2, 29, 2100));
--EXPECT--
01 Thu 1 Thursday 4 st 4 0 01 January 01 Jan 1 31 0 1970 +1970 1970 1970 70 am AM 041 12 0 12 00 00 00 000000 000 UTC 0 +0000 +00:00 Z UTC 0 1970-01-01T00:00:00+00:00 Thu, 01 Jan 1970 00:00:00 +0000 0 Y
30 Tue 30 Tuesday 2 th 2 363 01 December 12 Dec 12 31 0 1970 +1969 1969 1969 69 pm PM 041 11 23 11 23 59 59 000000 000 UTC 0 +0000 +00:00 Z UTC 0 1969-12-30T23:59:59+00:00 Tue, 30 Dec 1969 23:59:59 +0000 -86401 Y
31 Thu 31 Thursday 4 st 4 365 53 December 12 Dec 12 31 1 2020 +2020 2020 2020 20 pm PM 041 11 23 11 23 59 59 000000 000 UTC 0 +0000 +00:00 Z UTC 0 2020-12-31T23:59:59+00:00 Thu, 31 Dec 2020 23:59:59 +0000 1609459199 Y
29 Tue 29 Tuesday 2 th 2 59 09 February 02 Feb 2 29 1 2000 +2000 2000 2000 00 am AM 041 12 0 12 00 00 00 000000 000 UTC 0 +0000 +00:00 Z UTC 0 2000-02-29T00:00:00+00:00 Tue, 29 Feb 2000 00:00:00 +0000 951782400 Y
01 Thu 1 Thursday 4 st 4 181 26 July 07 Jul 7 31 0 2100 +2100 2100 2100 00 am AM 041 12 0 12 00 00 00 000000 000 UTC 0 +0000 +00:00 Z UTC 0 2100-07-01T00:00:00+00:00 Thu, 01 Jul 2100 00:00:00 +0000 4118083200 Y
31 Wed 31 Wednesday 3 st 3 364 01 December 12 Dec 12 31 0 1970 +1969 1969 1969 69 pm PM 041 8 20 08 20 30 00 000000 000 America/St_Johns 0 -0330 -03:30 -03:30 NST -12600 1969-12-31T20:30:00-03:30 Wed, 31 Dec 1969 20:30:00 -0330 0 Y
30 Tue 30 Tuesday 2 th 2 363 01 December 12 Dec 12 31 0 1970 +1969 1969 1969 69 pm PM 041 8 20 08 20 29 59 000000 000 America/St_Johns 0 -0330 -03:30 -03:30 NST -12600 1969-12-30T20:29:59-03:30 Tue, 30 Dec 1969 20:29:59 -0330 -86401 Y
31 Thu 31 Thursday 4 st 4 365 53 December 12 Dec 12 31 1 2020 +2020 2020 2020 20 pm PM 041 8 20 08 20 29 59 000000 000 America/St_Johns 0 -0330 -03:30 -03:30 NST -12600 2020-12-31T20:29:59-03:30 Thu, 31 Dec 2020 20:29:59 -0330 1609459199 Y
28 Mon 28 Monday 1 th 1 58 09 February 02 Feb 2 29 1 2000 +2000 2000 2000 00 pm PM 041 8 20 08 20 30 00 000000 000 America/St_Johns 0 -0330 -03:30 -03:30 NST -12600 2000-02-28T20:30:00-03:30 Mon, 28 Feb 2000 20:30:00 -0330 951782400 Y
30 Wed 30 Wednesday 3 th 3 180 26 June 06 Jun 6 30 0 2100 +2100 2100 2100 00 pm PM 041 9 21 09 21 30 00 000000 000 America/St_Johns 1 -0230 -02:30 -02:30 NDT -9000 2100-06-30T21:30:00-02:30 Wed, 30 Jun 2100 21:30:00 -0230 4118083200 Y
01 Thu 1 Thursday 4 st 4 0 01 January 01 Jan 1 31 0 1970 +1970 1970 1970 70 am AM 041 10 10 10 10 00 00 000000 000 Australia/Lord_Howe 0 +1000 +10:00 +10:00 AEST 36000 1970-01-01T10:00:00+10:00 Thu, 01 Jan 1970 10:00:00 +1000 0 Y
31 Wed 31 Wednesday 3 st 3 364 01 December 12 Dec 12 31 0 1970 +1969 1969 1969 69 am AM 041 9 9 09 09 59 59 000000 000 Australia/Lord_Howe 0 +1000 +10:00 +10:00 AEST 36000 1969-12-31T09:59:59+10:00 Wed, 31 Dec 1969 09:59:59 +1000 -86401 Y
01 Fri 1 Friday 5 st 5 0 53 January 01 Jan 1 31 0 2020 +2021 2021 2021 21 am AM 041 10 10 10 10 59 59 000000 000 Australia/Lord_Howe 1 +1100 +11:00 +11:00 +11 39600 2021-01-01T10:59:59+11:00 Fri, 01 Jan 2021 10:59:59 +1100 1609459199 Y
29 Tue 29 Tuesday 2 th 2 59 09 February 02 Feb 2 29 1 2000 +2000 2000 2000 00 am AM 041 11 11 11 11 00 00 000000 000 Australia/Lord_Howe 1 +1100 +11:00 +11:00 +11 39600 2000-02-29T11:00:00+11:00 Tue, 29 Feb 2000 11:00:00 +1100 951782400 Y
01 Thu 1 Thursday 4 st 4 181 26 July 07 Jul 7 31 0 2100 +2100 2100 2100 00 am AM 041 10 10 10 10 30 00 000000 000 Australia/Lord_Howe 0 +1030 +10:30 +10:30 +1030 37800 2100-07-01T10:30:00+10:30 Thu, 01 Jul 2100 10:30:00 +1030 4118083200 Y
13 Fri 13 Friday 5 th 5 43 07 February 02 Feb 2 28 0 2009 +2009 2009 2009 09 pm PM 021 11 23 11 23 31 30 000000 000 UTC 0 +0000 +00:00 Z GMT 0 2009-02-13T23:31:30+00:00 Fri, 13 Feb 2009 23:31:30 +0000 1234567890 Y
9
[{"seconds":30,"minutes":31,"hours":10,"mday":14,"wday":6,"mon":2,"year":2009,"yday":44,"weekday":"Saturday","month":"February","0":1234567890},{"tm_sec":30,"tm_min":31,"tm_hour":10,"tm_mday":14,"tm_mon":1,"tm_year":109,"tm_wday":6,"tm_yday":44,"tm_isdst":1}]
int(1643637540)
int(-2203804800)
bool(false)
