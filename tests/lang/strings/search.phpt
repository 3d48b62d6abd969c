--TEST--
searches agree with a plain scan, also on repetitive text
--FILE--
<?php
require __DIR__ . '/attempt.inc';
mt_srand(7);
$wrong = 0;
for ($round = 0; $round < 300; $round++) {
    $haystack = $needle = '';
    for ($i = mt_rand(0, 600); $i--;) $haystack .= mt_rand(0, 30) ? 'a' : 'b';
    for ($i = mt_rand(1, 40); $i--;) $needle .= mt_rand(0, 15) ? 'a' : 'b';
    $first = $last = false;
    for ($i = 0; $i < strlen($haystack); $i++)
        if (substr($haystack, $i, strlen($needle)) === $needle) { $last = $i; if ($first === false) $first = $i; }
    $upper = strtoupper($needle);
    $wrong += [strpos($haystack, $needle), stripos($haystack, $upper), strrpos($haystack, $needle), strripos($haystack, $upper)] !== [$first, $first, $last, $last];
}
var_dump($wrong);
attempt(fn() => [strrpos('abcabc', 'bc', -3), strpos('abc', '', 3), strstr('a@b', '@', true), strrchr('a/b/c', '/'), substr_count('aaaa', 'aa')]);
attempt(fn() => [strspn('123abc', '0123456789'), strcspn('abc;d', ';,', 1), strpbrk('test', 'se'), substr_compare('Hello', 'LO', -2, null, true)]);
attempt(fn() => strpos('abc', 'a', 4));
--EXPECT--
int(0)
[1,3,"a","/c",2]
[3,2,"est",0]
ValueError: strpos(): Argument #3 ($offset) must be contained in argument #1 ($haystack)
