--TEST--
strings are compared naturally, as versions, by distance and by sound
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => [strnatcmp('img12', 'img10'), strnatcmp('1.002', '1.01'), strnatcasecmp('A2', 'a10'), strncasecmp('Hello', 'hELP', 3)]);
$versions = ['1.0', '1.0-dev', '1.0rc1', '1.0.1', '1.0pl1', '1.0-beta2', '1.10', '1.0a1'];
usort($versions, 'version_compare');
echo implode(' ', $versions), "\n";
attempt(fn() => [levenshtein('kitten', 'sitting'), levenshtein('ab', 'b', 1, 1, 5), similar_text('World', 'Word', $percent), $percent]);
attempt(fn() => array_map(fn($word) => soundex($word) . ' ' . metaphone($word), ['Tymczak', 'Knight', 'Thumb', 'Science', 'Wright', 'Xavier']));
--EXPECT--
[1,-1,-1,0]
1.0-dev 1.0a1 1.0-beta2 1.0rc1 1.0 1.0.1 1.0pl1 1.10
[3,5,4,88.88888888888889]
["T522 TMKSK","K523 NFT","T510 0M","S520 SNS","W623 RFT","X160 SFR"]
