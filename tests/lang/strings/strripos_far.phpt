--TEST--
strripos() finds the last match however far back it lies
--FILE--
<?php
$wrong = 0;
for ($after = 0; $after < 1200; $after++) {
    $text = 'xABc' . str_repeat('-', 300) . 'aBC' . str_repeat('-', $after);
    $wrong += [strripos($text, 'abC'), strripos($text, 'abC', -$after - 4), strripos($text, 'abC', 305)] !== [304, 1, false];
}
var_dump($wrong, strripos('abc', '', 1), strripos('abc', '', -1), strripos('abc', 'abcd'));
--EXPECT--
int(0)
int(3)
int(2)
bool(false)
