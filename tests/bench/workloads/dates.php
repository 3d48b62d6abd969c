<?php
// Parses, moves and formats dates that all differ.
$zone = new DateTimeZone('Europe/Paris');
for ($hour = $length = 0; $hour < 60000; $hour++) {
    $date = new DateTimeImmutable(gmdate('Y-m-d H:i:s', 1500000000 + $hour * 3607), $zone);
    $length += strlen($date->modify('+1 week')->format('l j F Y, G:i T'));
}
echo $length, "\n";
