--TEST--
bcmath carries and borrows across limbs, wherever the point falls
--FILE--
<?php
mt_srand(3);
function digits(int $count): string
{
    $alphabet = ['0123456789', '9', '09', '0000000000000000001', '9999999999999999998'][mt_rand(0, 4)];
    for ($text = ''; $count--;)
        $text .= $alphabet[mt_rand(0, strlen($alphabet) - 1)];
    return $text;
}
function number(): string
{
    $size = [3, 10, 30, 330][mt_rand(0, 3)];
    return ['', '-', '+'][mt_rand(0, 2)] . digits(mt_rand(1, $size)) . (mt_rand(0, 2) ? '.' . digits(mt_rand(0, $size)) : '');
}
$operations = [
    'add' => 'bcadd',
    'sub' => 'bcsub',
    'mul' => 'bcmul',
    'div' => 'bcdiv',
    'mod' => 'bcmod',
    'comp' => fn($left, $right, $scale) => bccomp($left, $right, $scale) . bccomp($left, "{$left}1", $scale),
    'sqrt' => fn($left, $right, $scale) => bcsqrt(ltrim($left, '-'), $scale),
    'pow' => fn($left, $right, $scale) => bcpow(substr($left, 0, 12), mt_rand(0, 40), $scale),
    'powmod' => fn($left, $right) => bcpowmod(bcadd($left, 0), digits(mt_rand(1, 25)), bcadd($right, 0)),
];
foreach ($operations as $name => $operation) {
    $all = hash_init('md5');
    for ($round = 0; $round < 300; $round++) {
        try {
            hash_update($all, $operation(number(), number(), mt_rand(0, 1) ? mt_rand(0, 20) : 350) . "\n");
        } catch (DivisionByZeroError $error) {
            hash_update($all, $error->getMessage());
        }
    }
    echo $name, ' ', hash_final($all), "\n";
}
echo bcsqrt(str_repeat('9', 18)), ' ', bcsqrt(str_repeat('9', 36)), "\n";
foreach (['12345678901234567890/', '1.2345678901234567:', '1.2.3'] as $text) {
    try {
        bcadd($text, '1');
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
add 14d9db9a69bb302cceb7754e9e1575b7
sub 683d4de81690ae67fa3ea874ede788c8
mul 55870848c9fc479e3d370c3402eb6b8f
div b56b6a66f7ac30ce29164a701b41d214
mod 71b87b7a2edd9a191c9da05a88c827ab
comp 812147080b8956f4d1e122d8202117f9
sqrt f7c7d7c7a7457c447f9d984f6f14699a
pow 71c50c518d704ed5cd346ee0ffe49aea
powmod 19b8117097895edc642b6986ef1acb00
999999999 999999999999999999
bcadd(): Argument #1 ($num1) is not well-formed
bcadd(): Argument #1 ($num1) is not well-formed
bcadd(): Argument #1 ($num1) is not well-formed
