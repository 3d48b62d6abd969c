--TEST--
Searching, folding and escaping find a byte wherever it lies in a block of sixteen
--FILE--
<?php
mt_srand(5);
$text = fn($letters, $length) => implode(array_map(fn() => $letters[mt_rand(0, strlen($letters) - 1)], array_fill(0, $length, 0)));
$wrong = 0;
for ($turn = 0; $turn < 4000; $turn++) {
    [$haystack, $needle] = [$text("ab\xff", mt_rand(0, 90)), $text("ab\xff", mt_rand(2, 6))];
    for ($at = 0; $at < strlen($haystack) && substr($haystack, $at, strlen($needle)) !== $needle; $at++);
    $wrong += strpos($haystack, $needle) !== ($at < strlen($haystack) ? $at : false);
}
for ($length = 1; $length < 52; $length++) {
    for ($at = 0; $at < $length; $at++) {
        $with = fn($middle) => str_repeat('-', $at) . $middle . str_repeat('-', $length - $at - 1);
        $wrong += strtolower($with('Z')) !== $with('z') || strtoupper($with('a')) !== $with('A');
        foreach (['<' => '&lt;', "'" => '&#039;', "\0" => "\0", 'é' => 'é', "\xff" => "\u{fffd}"] as $plain => $escaped)
            $wrong += htmlspecialchars($with($plain)) !== $with($escaped);
    }
}
var_dump($wrong, strpos(str_repeat('a', 5000) . 'ba', str_repeat('a', 300) . 'ba'));
--EXPECT--
int(0)
int(4700)
