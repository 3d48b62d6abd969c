<?php
// The first line is a date, a zone or an interval, and the second a format.
function attempt(callable $action) {
    try { return $action(); } catch (Exception | ValueError | DateError) { return null; }
}

[$text, $format] = explode("\n", file_get_contents('php://input'), 2) + ['', 'Y-m-d'];
$start = new DateTimeImmutable('2024-03-31 01:30');
date_parse($text);
strtotime($text, $start->getTimestamp());
attempt(fn() => date_parse_from_format($format, $text));
attempt(fn() => $start->setTimezone(new DateTimeZone($text))->format($format));
attempt(fn() => iterator_count(new LimitIterator(DatePeriod::createFromISO8601String($text)->getIterator(), 0, 3)));

foreach ([fn() => $start->modify($text), fn() => DateTime::createFromFormat($format, $text)] as $read) {
    if ($date = attempt($read)) attempt(fn() => [$date->format($format), $date->diff($start), serialize($date)]);
}
foreach ([fn() => new DateInterval($text), fn() => DateInterval::createFromDateString($text)] as $read) {
    if ($span = attempt($read)) attempt(fn() => [$span->format($format), $start->add($span), $start->sub($span)]);
}
