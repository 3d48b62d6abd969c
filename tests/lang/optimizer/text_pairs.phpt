--TEST--
A text with one part interpolated, and a scalar ahead of a string, convert and warn as the long way does
--FILE--
<?php
class Loud { function __toString() { global $changed; $changed = 'changed'; return 'loud'; } }
function show($value) {
    $tail = str_repeat('t', 2);
    var_dump("before $value", "$value after", $value . $tail, $value . "$tail!", $value . '');
    $value = "<$value";
    $value = "$value>";
    var_dump($value);
}
set_error_handler(function ($level, $message, $file, $line) { echo "$message on line $line\n"; });
foreach ([null, 0, 7, PHP_INT_MIN, true, 1.5, '', 'text', new Loud, []] as $value)
    show($value);
echo "missing: $missing", "|\n";
$changed = 'first';
$loud = new Loud;
echo "$changed and ", "$loud!", " $changed", "\n";
try { $plain = new stdClass; echo "a $plain"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
string(7) "before "
string(6) " after"
string(2) "tt"
string(3) "tt!"
string(0) ""
string(2) "<>"
string(8) "before 0"
string(7) "0 after"
string(3) "0tt"
string(4) "0tt!"
string(1) "0"
string(3) "<0>"
string(8) "before 7"
string(7) "7 after"
string(3) "7tt"
string(4) "7tt!"
string(1) "7"
string(3) "<7>"
string(27) "before -9223372036854775808"
string(26) "-9223372036854775808 after"
string(22) "-9223372036854775808tt"
string(23) "-9223372036854775808tt!"
string(20) "-9223372036854775808"
string(22) "<-9223372036854775808>"
string(8) "before 1"
string(7) "1 after"
string(3) "1tt"
string(4) "1tt!"
string(1) "1"
string(3) "<1>"
string(10) "before 1.5"
string(9) "1.5 after"
string(5) "1.5tt"
string(6) "1.5tt!"
string(3) "1.5"
string(5) "<1.5>"
string(7) "before "
string(6) " after"
string(2) "tt"
string(3) "tt!"
string(0) ""
string(2) "<>"
string(11) "before text"
string(10) "text after"
string(6) "texttt"
string(7) "texttt!"
string(4) "text"
string(6) "<text>"
string(11) "before loud"
string(10) "loud after"
string(6) "loudtt"
string(7) "loudtt!"
string(4) "loud"
string(6) "<loud>"
Array to string conversion on line 5
Array to string conversion on line 5
Array to string conversion on line 5
Array to string conversion on line 5
Array to string conversion on line 5
string(12) "before Array"
string(11) "Array after"
string(7) "Arraytt"
string(8) "Arraytt!"
string(5) "Array"
Array to string conversion on line 6
string(7) "<Array>"
Undefined variable $missing on line 13
missing: |
first and loud! changed
Object of class stdClass could not be converted to string
