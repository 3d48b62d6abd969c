<?php
// Loops over numbers, bytes and tables.

function distances(array $points): array
{
    $table = [];
    foreach ($points as $from => [$x, $y]) {
        for ($to = 0, $count = count($points); $to < $count; $to++) {
            $across = $x - $points[$to][0];
            $down = $y - $points[$to][1];
            $table[$from][$to] = sqrt($across * $across + $down * $down);
        }
    }
    return $table;
}

function spread(array $numbers): float
{
    $mean = array_sum($numbers) / count($numbers);
    $sum = 0.0;
    foreach ($numbers as $number) {
        $sum += ($number - $mean) * ($number - $mean) * 0.5;
    }
    return $sum > 0.0 ? $sum / 2 : 0.0;
}

function edits(string $left, string $right): int
{
    $above = range(0, $width = strlen($right));
    for ($i = 0; $i < strlen($left); $i++) {
        $row = [$i + 1];
        for ($j = 1; $j <= $width; $j++) {
            $cost = $left[$i] === $right[$j - 1] ? 0 : 1;
            $row[] = min($above[$j - 1] + $cost, min($above[$j], $row[$j - 1]) + 1);
        }
        $above = $row;
    }
    return $above[$width];
}

function checksum(string $text): int
{
    $low = 1;
    $high = 0;
    for ($at = 0, $length = strlen($text); $at < $length; $at++) {
        $low = ($low * 31 + ord($text[$at])) % 65521;
        $high = (($high << 3) ^ ($low >> 2) | 1) & 0xffff;
    }
    return $high * 65536 + $low;
}

function ways(int $amount, array $coins, int $first = 0): int
{
    if ($amount <= 0 || $first >= count($coins)) {
        return $amount == 0 ? 1 : 0;
    }
    return ways($amount - $coins[$first], $coins, $first) + ways($amount, $coins, $first + 1);
}

function insert_sorted(array &$list, int $value): void
{
    $low = 0;
    $high = count($list);
    while ($low < $high) {
        $middle = intdiv($low + $high, 2);
        if ($list[$middle] <= $value) {
            $low = $middle + 1;
        } else {
            $high = $middle;
        }
    }
    for ($at = count($list); $at > $low; $at--) {
        $list[$at] = $list[$at - 1];
    }
    $list[$low] = $value;
}

function reachable(array $links): int
{
    $seen = array_fill(0, count($links), false);
    $found = 0;
    for ($queue = [0]; $queue;) {
        foreach ($links[array_shift($queue)] as $next) {
            if (!$seen[$next]) {
                $seen[$next] = true;
                $queue[] = $next;
                $found += 1;
            }
        }
    }
    return $found;
}

mt_srand(4);
$points = $sorted = $links = $totals = [];
for ($number = 0; $number < 120; $number++) {
    $points[] = [mt_rand(0, 999) / 7.0, mt_rand(0, 999) * 0.25];
    $links[$number] = [($number * 7 + 1) % 120, abs($number - 30), max(0, $number - 1)];
    insert_sorted($sorted, mt_rand(0, 9999));
    $group = 'group ' . $number % 9;
    $totals[$group] ??= ['count' => 0, 'sum' => 0, 'names' => ''];
    $totals[$group]['count']++;
    $totals[$group]['sum'] += $number;
    $totals[$group]['names'] .= dechex($number);
}
$text = implode(' ', array_column($totals, 'names'));
$spreads = array_map('spread', distances(array_slice($points, 0, 30)));
rsort($spreads);
echo number_format($spreads[0], 2), edits(substr($text, 0, 40), strrev(substr($text, 20, 40))), checksum(str_repeat($text, 6)),
     ways(30, [1, 2, 5, 10]), reachable($links), floor(array_sum($sorted) / 120), "\n";
