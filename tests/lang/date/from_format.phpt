--TEST--
createFromFormat() reads by letters and reports what is wrong
--FILE--
<?php
$cases = [
    ['!d/m/y', '03/02/21'], ['Y z|', '2020 59'], ['U.u', '-1.5'], ['D, d M Y g:i A e', 'Wed, 03 Feb 2021 3:04 PM EST'],
    ['Y-m-d+|', '2021-02-30 and more'], ['Y-m-d', '2021-02'], ['Y-m-d', '2021-02-03 04'], ['!Y#m?d', '2021;02x03'],
];
foreach ($cases as [$format, $text]) {
    $date = DateTimeImmutable::createFromFormat($format, $text);
    echo $date ? $date->format('Y-m-d H:i:s.u e') : 'false', ' ', json_encode(DateTime::getLastErrors()), "\n";
}
--EXPECT--
2021-02-03 00:00:00.000000 UTC false
2020-02-29 00:00:00.000000 UTC false
1969-12-31 23:59:59.500000 +00:00 false
2021-02-03 15:04:00.000000 EST false
2021-03-02 00:00:00.000000 UTC {"warning_count":2,"warnings":{"10":"The parsed date was invalid"},"error_count":0,"errors":[]}
false {"warning_count":0,"warnings":[],"error_count":1,"errors":{"7":"Not enough data available to satisfy format"}}
false {"warning_count":0,"warnings":[],"error_count":1,"errors":{"10":"Trailing data"}}
2021-02-03 00:00:00.000000 UTC false
