--TEST--
The validating filters
--FILE--
<?php
foreach ([
    [FILTER_VALIDATE_INT, FILTER_FLAG_ALLOW_HEX, [' 12 ', '-0', '012', '0x1f', '9223372036854775808', '']],
    [FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE, ['Yes', 'off', '', 'maybe']],
    [FILTER_VALIDATE_FLOAT, FILTER_FLAG_ALLOW_THOUSAND, ['1,234.5', '12,34', '.5e1', '1e999']],
    [FILTER_VALIDATE_IP, FILTER_FLAG_NO_PRIV_RANGE, ['192.0.2.1', '10.0.0.1', '1.2.3.04', '::1', 'fd00::1']],
    [FILTER_VALIDATE_MAC, 0, ['01:23:45:67:89:ab', '0123.4567.89ab', '01:23-45:67:89:ab']],
    [FILTER_VALIDATE_DOMAIN, FILTER_FLAG_HOSTNAME, ['example.org.', 'a_b.org', 'a..org', 'a-.org']],
    [FILTER_VALIDATE_URL, 0, ['https://u:p@example.org/?q', 'http://[::1]/', 'mailto:a@example.org', 'example.org', 'http://a b']],
    [FILTER_VALIDATE_EMAIL, 0, ['a.b+c@example.org', '"a\ b"@example.org', 'a@[192.0.2.1]', 'a@localhost', 'a..b@example.org']],
] as [$filter, $flags, $texts]) {
    echo json_encode(filter_var($texts, $filter, $flags | FILTER_REQUIRE_ARRAY)), "\n";
}
var_dump(filter_var('9', FILTER_VALIDATE_INT, ['options' => ['max_range' => 5, 'default' => 1]]));
try {
    filter_var('b', FILTER_VALIDATE_REGEXP, ['options' => ['regexp' => '/a/'], 'flags' => FILTER_THROW_ON_FAILURE]);
} catch (Filter\FilterException $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
[12,0,false,31,false,false]
[true,false,false,null]
[1234.5,false,5,false]
["192.0.2.1",false,false,"::1",false]
["01:23:45:67:89:ab","0123.4567.89ab",false]
["example.org.",false,false,false]
["https:\/\/u:p@example.org\/?q","http:\/\/[::1]\/","mailto:a@example.org",false,false]
["a.b+c@example.org","\"a\\ b\"@example.org","a@[192.0.2.1]",false,false]
int(1)
filter validation failed: filter validate_regexp not satisfied by 'b'
