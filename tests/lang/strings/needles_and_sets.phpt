--TEST--
Needles of every length and members of a set are found at every place, and never outside the text
--FILE--
<?php
$wrong = [];
foreach ([2, 3, 4, 5, 8, 9, 16, 17] as $length) {
    $needle = substr('abcdefghijklmnopq', 0, $length);
    $decoys = array_map(fn($at) => substr_replace($needle, '-', $at, 1), range(0, $length - 1));
    foreach ([...range(0, 34), ...range(120, 150), 300] as $at) {
        $text = str_repeat('.', $at) . $needle . implode('.', $decoys);
        if (strpos($text, $needle) !== $at || stripos($text, strtoupper($needle)) !== $at
            || strpos($text, $needle, $at + 1) !== false || substr_count($text, $needle, 0, $at + $length - 1))
            $wrong[] = "needle $length at $at";
    }
}
for ($byte = 0; $byte < 256; $byte++) {
    $others = str_replace(chr($byte), '', implode(array_map('chr', range(0, 255))));
    if (strcspn("{$others}" . chr($byte) . 'x', chr($byte) . chr($byte), 0, 256) !== 255
        || strspn($others . chr($byte) . 'x', $others, 0, 256) !== 255)
        $wrong[] = "byte $byte";
}
foreach ([...range(0, 34), 239, 240, 241, 5000] as $length) {
    $text = str_repeat('a', $length);
    if (substr_count("a{$text}a", 'a', 1, -1) !== $length || strtr("$text-", 'a', 'b') !== str_repeat('b', $length) . '-'
        || str_replace('a', "\0", $text, $count) !== str_repeat("\0", $length) || $count !== $length)
        $wrong[] = "run of $length";
}
var_dump($wrong);
echo str_replace(['a', 1, 'bb', 'z'], ['b', 2.5], 'ab1 abz', $count), " $count\n";
echo strtr('a fox, a fo', ['fox' => 'cat']), ' ', preg_quote("plain text of some length\0.~", '~'), "\n";
echo var_export("sixteen plain bytes ' \\ \0 end", true), "\n";
echo strip_tags('<a title="x > y" href=/a/long/address?b!c>one</a> <b  <i>>two</b>', '<a>'), "\n";
echo html_entity_decode('&amp;&lt;&gt;&quot;&ampx;&lta;&AMP;'), ' ', str_word_count("it's a-b c1d"), "\n";
--EXPECT--
array(0) {
}
2.5  6
a cat, a fo plain text of some length\000\.\~
'sixteen plain bytes \' \\ ' . "\0" . ' end'
<a title="x  y" href=/a/long/address?b!c>one</a> two
&<>"&ampx;&lta;&AMP; 4
