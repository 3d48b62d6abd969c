--TEST--
call_user_func_array() and callables by name give each callee its own copies
--FILE--
<?php
function take($first, $second = 'default', ...$rest) { $first = 'changed'; return json_encode([func_get_args(), $second, $rest]); }
function one($only) { return func_num_args(); }
$shared = 'kept';
$list = [&$shared];
for ($round = 0; $round < 2; $round++) {
    echo call_user_func_array('take', $list), call_user_func_array('\TAKE', [1, 2, 3, $round]), " $shared\n";
    echo call_user_func_array('one', range(0, 5000 * $round)), "\n";
    try { call_user_func_array('take', []); } catch (ArgumentCountError $error) { echo "too few\n"; }
    var_dump(function_exists('declared_later'), defined('LATER'));
    if (!$round) {
        function declared_later() {}
        define('LATER', 1);
    }
}
--EXPECT--
[["changed"],"default",[]][["changed",2,3,0],2,[3,0]] kept
1
too few
bool(false)
bool(false)
[["changed"],"default",[]][["changed",2,3,1],2,[3,1]] kept
5001
too few
bool(true)
bool(true)
