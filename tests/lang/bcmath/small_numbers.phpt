--TEST--
Numbers that fit in a word give what longer spellings of them give
--FILE--
<?php
mt_srand(7);
function number(): string
{
    $digits = '';
    $alphabet = ['0123456789', '9', '01', '0'][mt_rand(0, 3)];
    for ($count = mt_rand(0, mt_rand(0, 1) ? 6 : 20); $count--;)
        $digits .= $alphabet[mt_rand(0, strlen($alphabet) - 1)];
    return mt_rand(0, 2) ? substr_replace($digits, '.', mt_rand(0, strlen($digits)), 0) : $digits;
}
function outcome(string $function, string $left, string $right, int $scale): string
{
    try {
        return $function($left, $right, $scale);
    } catch (Error $error) {
        return $error->getMessage();
    }
}
$zeros = str_repeat('0', 20);
foreach (['bcadd', 'bcsub', 'bcmul', 'bcdiv', 'bcmod', 'bccomp'] as $function) {
    $all = '';
    for ($round = 0; $round < 3000; $round++) {
        [$sign, $left, $right] = [['', '-', '+'][mt_rand(0, 2)], number(), (mt_rand(0, 1) ? '-' : '') . number()];
        $scale = mt_rand(-1, mt_rand(0, 1) ? 4 : 20);
        $all .= $outcome = outcome($function, "$sign$left", $right, $scale);
        if ($outcome !== outcome($function, "$sign$zeros$left", $right, $scale))
            echo "$function($sign$left, $right, $scale) differs\n";
    }
    echo $function, ' ', md5($all), "\n";
}
echo bcmul('-4294967296', '2147483648'), ' ', bcmul('4294967296', '2147483648'), ' ', bcmul('-4.294967296', '2.147483648', 18), "\n";
--EXPECT--
bcadd e920f9e38f9e9e54981eb305e6501a09
bcsub af5ab2931418152480dd94d410291343
bcmul 320b7a582a8d2b24ef5b0a0bb87a119d
bcdiv 694fff64e4ca5cf0d00b79dd4e8e3c01
bcmod bf7e80f7d4931c8e23e77547c5f8513e
bccomp 509c9fe75c9d7d35470ac77f6b89b406
-9223372036854775808 9223372036854775808 -9.223372036854775808
