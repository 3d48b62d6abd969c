--TEST--
Named arguments that stand at their positions in a built-in's signature
--FILE--
<?php
namespace Plain {
    function attempt($call) { try { echo json_encode($call()), "\n"; } catch (\Error $e) { echo $e::class, ': ', $e->getMessage(), "\n"; } }
    $one = '1';
    attempt(fn() => [in_array($one, [1, 2], strict: true), \in_array($one, [1, 2], strict: false), in_array(needle: 2, haystack: [1, 2])]);
    attempt(fn() => [strlen(string: $one), \is_int(value: $one), \get_class(object: new \stdClass), \intval(value: $one)]);
    attempt(fn() => str_repeat($one, times: -1));
    attempt(fn() => str_repeat(string: $one));
    attempt(fn() => str_repeat($one, Times: 2));
    attempt(fn() => str_repeat($one, 2, times: 2));
    attempt(fn() => \str_pad(...[$one], length: 3));
    attempt(fn() => [preg_match('/1/', $one, matches: $found), $found]);
    attempt(fn() => \call_user_func_array(fn() => count(debug_backtrace()), args: []));
}
namespace Own {
    if (true) { function in_array($needle, $haystack, $loose = 'default', $strict = 'default') { return func_get_args(); } }
    \Plain\attempt(fn() => in_array(1, [], strict: true));
}
--EXPECT--
[false,true,true]
[1,false,"stdClass",1]
ValueError: str_repeat(): Argument #2 ($times) must be greater than or equal to 0
ArgumentCountError: str_repeat() expects exactly 2 arguments, 1 given
Error: Unknown named parameter $Times
Error: Named parameter $times overwrites previous argument
"1  "
[1,["1"]]
4
[1,[],"default",true]
