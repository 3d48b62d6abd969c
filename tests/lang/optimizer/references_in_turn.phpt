--TEST--
foreach by reference follows an array that grows, is copied, or is replaced
--FILE--
<?php
function walk($list, $meddle) {
    foreach ($list as $key => &$value) {
        echo "$key=$value ";
        $value .= '!';
        $meddle($list, $key);
    }
    unset($value);
    echo json_encode($list), "\n";
}
set_error_handler(function ($level, $message) { echo $message, ' '; });
$start = ['a' . rand(1, 1) => 1, 5 => 2, 'c' => 3];
walk($start, fn() => null);
walk($start, function (&$list) { if (count($list) < 12) $list[] = count($list); });
walk($start, function (&$list) { unset($list[5]); });
walk($start, function (&$list) { $GLOBALS['copy'] = $list; });
walk($start, function (&$list, $key) { if ($key === 5) $list = ['x' => 8, 'y' => 9]; });
walk($start, function (&$list, $key) { if ($key === 5) $list = 'gone'; });
echo json_encode([$start, $copy]), "\n";
--EXPECT--
a1=1 5=2 c=3 {"a1":"1!","5":"2!","c":"3!"}
a1=1 5=2 c=3 6=3 7=4 8=5 9=6 10=7 11=8 12=9 13=10 14=11 {"a1":"1!","5":"2!","c":"3!","6":"3!","7":"4!","8":"5!","9":"6!","10":"7!","11":"8!","12":"9!","13":"10!","14":"11!"}
a1=1 c=3 {"a1":"1!","c":"3!"}
a1=1 5=2 c=3 {"a1":"1!","5":"2!","c":"3!"}
a1=1 5=2 x=8 y=9 {"x":"8!","y":"9!"}
a1=1 5=2 foreach() argument must be of type array|object, string given "gone"
[{"a1":1,"5":2,"c":3},{"a1":"1!","5":"2!","c":"3!"}]
