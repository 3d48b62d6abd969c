--TEST--
Values that come by two ways reach their tests, variables and returns
--FILE--
<?php
function classify($value) {
    $size = $value > 9 ? 'large' : ($value > 3 ? "about $value" : $value + 1);
    $is_odd = $value % 2 && $value > 0;
    switch (true) {
        case $value < 0: $sign = 'below'; break;
        case $value % 5: $sign = 'truthy'; break;
        case !$value: $sign = 'zero'; break;
        default: $sign = 'other';
    }
    $exact = match (true) { $value % 2 => 'never', $value === 4, $value > 9 && $value < 11 => 'chosen', default => 'rest' };
    try {
        if ($value === 5 ? true : false) return 'five';
    } finally {
        $size = $is_odd ? "$size!" : $size;
        echo $size, ' ';
    }
    return "$sign $exact";
}
foreach ([-1, 0, 4, 5, 10] as $value) echo classify($value), "\n";
function defaults(int $first = 1, float $second = 2, array $third = [], ?callable $fourth = null) { return json_encode(func_get_args()) . $second; }
for ($turn = 0; $turn < 2; $turn++) {
    echo defaults(), defaults(5, 6, fourth: fn() => 1), "\n";
    try { defaults(1, 2, [], new stdClass); } catch (TypeError $error) { echo strstr($error->getMessage(), ', called', true), "\n"; }
}
--EXPECT--
0 below rest
1 zero rest
about 4 truthy chosen
about 5! five
large other chosen
[]2[5,6,[],{}]6
defaults(): Argument #4 ($fourth) must be of type ?callable, stdClass given
[]2[5,6,[],{}]6
defaults(): Argument #4 ($fourth) must be of type ?callable, stdClass given
