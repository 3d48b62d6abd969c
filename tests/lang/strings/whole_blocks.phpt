--TEST--
Functions that take a block of bytes at a time agree with their definitions at every length
--FILE--
<?php
mt_srand(1);
$lower = 'abcdefghijklmnopqrstuvwxyz';
$rotated = substr($lower, 13) . substr($lower, 0, 13);
$definitions = [
    'addslashes' => fn($text) => strtr($text, ["'" => "\\'", '"' => '\"', '\\' => '\\\\', "\0" => '\0']),
    'ucwords' => fn($text) => preg_replace_callback('/(?<![^ \t-\r])[a-z]/', fn($m) => strtoupper($m[0]), $text),
    'str_rot13' => fn($text) => strtr($text, $lower . strtoupper($lower), $rotated . strtoupper($rotated)),
    'strrev' => fn($text) => implode(array_reverse(str_split($text))),
];
$edges = "amnzAMNZ`{@[ \x08\t\r\x0e'\"\\\0\xe1\xa0";
foreach ($definitions as $function => $definition) {
    $wrong = 0;
    for ($round = 0; $round < 700; $round++) {
        for ($text = ''; strlen($text) < $round % 70;)
            $text .= mt_rand(0, 2) ? $edges[mt_rand(0, strlen($edges) - 1)] : chr(mt_rand(0, 255));
        $wrong += $function($text) !== $definition($text);
    }
    echo "$function: $wrong wrong\n";
}
echo ucwords('a list of one-word-parts, longer than a block', '-'), "\n";
--EXPECT--
addslashes: 0 wrong
ucwords: 0 wrong
str_rot13: 0 wrong
strrev: 0 wrong
A list of one-Word-Parts, longer than a block
