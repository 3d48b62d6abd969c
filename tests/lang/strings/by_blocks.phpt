--TEST--
Hexadecimal, percent-decoding and strtr() agree with a loop at every length
--FILE--
<?php
mt_srand(7);
$faults = 0;
for ($length = 0; $length < 70; $length++) {
    for ($text = $hex = ''; strlen($text) < $length; $hex .= sprintf('%02x', $byte)) {
        $text .= chr($byte = mt_rand(0, 1) ? mt_rand(0, 255) : mt_rand(97, 101));
    }
    $faults += bin2hex($text) !== $hex || hex2bin($hex) !== $text || hex2bin(strtoupper($hex)) !== $text;
    $faults += rawurldecode(preg_replace('/../', '%$0', $hex)) !== $text;
    foreach ([['', ''], ['ab', 'ba'], ['aba', 'xyz'], ["abc\xff", "bc\x00a"], ['abcde', 'edcba'], ['abcd', 'Z']] as [$from, $to]) {
        $pairs = array_combine(str_split(substr($from, 0, strlen($to))), str_split($to));
        $faults += strtr($text, $from, $to) !== implode(array_map(fn ($byte) => $pairs[$byte] ?? $byte, str_split($text)));
    }
}
for ($byte = 0; $byte < 256; $byte++) {
    $is_digit = ctype_xdigit(chr($byte));
    $faults += is_string(@hex2bin('00f' . chr($byte))) !== $is_digit || is_string(@hex2bin(chr($byte) . '0')) !== $is_digit;
    $faults += (strlen(urldecode('%' . chr($byte) . '1')) == 1) !== $is_digit;
}
var_dump($faults, max([1.5, NAN, 2.5]), min([1.5, NAN, 0.5]), min([3, 1.0, 1]), max([2, '3', 3]), number_format(PHP_INT_MIN));
echo json_encode(array_column([['a' => 1, 5 => 2], (object) ['a' => 3], 7, ['b' => 4], ['a' => null]], 'a')), "\n";
--EXPECT--
int(0)
float(2.5)
float(0.5)
float(1)
string(1) "3"
string(26) "-9,223,372,036,854,775,808"
[1,3,null]
