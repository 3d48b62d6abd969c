--TEST--
Unpacked arguments survive the error handlers and destructors that run around their call
--FILE--
<?php
function scribble() { $a = $b = $c = $d = $e = $f = $g = $h = str_repeat('x', 30); return strlen($a . $h); }
class Scribbler {
    static $gone = 0;
    function __destruct() { self::$gone += scribble() > 0; }
    function __toString() { return 's'; }
}
function words() { return array_map(fn($number) => "w$number", range(1, 30)); }
function objects() { return array_map(fn() => new Scribbler, range(1, 30)); }
#[Deprecated] function old(...$all) { return implode(',', $all); }
#[NoDiscard] function valued(...$all) { echo count(array_unique($all)), "\n"; return 1; }
function keep(...$all) { return count($all); }

function call_old() { return old(...words()); }
function call_old_builtin() { return strftime(...objects()); }
function discard() { valued(...words()); }
function call_builtin() { return sprintf('%s%s', ...objects()); }
function forward() { return call_user_func_array('sprintf', ['%s', ...objects()]); }
function fail_in_builtin() { return sprintf('%99$s', ...objects()); }
function call_own() { return keep(...objects()); }

foreach ([fn() => scribble() > 0, fn() => scribble() && throw new Exception('refused')] as $handler) {
    set_error_handler($handler);
    foreach (['call_old', 'call_old_builtin', 'discard', 'call_builtin', 'forward', 'fail_in_builtin', 'call_own'] as $name) {
        Scribbler::$gone = 0;
        try { echo $name(); } catch (Throwable $error) { echo get_class($error); unset($error); }
        echo " $name ", Scribbler::$gone, "\n";
    }
}
--EXPECT--
w1,w2,w3,w4,w5,w6,w7,w8,w9,w10,w11,w12,w13,w14,w15,w16,w17,w18,w19,w20,w21,w22,w23,w24,w25,w26,w27,w28,w29,w30 call_old 0
ArgumentCountError call_old_builtin 30
30
 discard 0
ss call_builtin 30
s forward 30
ArgumentCountError fail_in_builtin 30
30 call_own 30
Exception call_old 0
Exception call_old_builtin 30
Exception discard 0
ss call_builtin 30
s forward 30
ArgumentCountError fail_in_builtin 30
30 call_own 30
