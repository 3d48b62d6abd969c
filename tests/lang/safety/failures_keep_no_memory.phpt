--TEST--
A message about bad input is not kept once it has been given
--FILE--
<?php
$attempts = [
    fn($text) => new DateTime()->modify($text),
    fn($text) => DateInterval::createFromDateString($text),
    fn($text) => @date_interval_create_from_date_string($text),
    fn($text) => filter_var($text, FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE),
];
foreach ($attempts as $attempt) {
    for ($turn = 0; $turn < 300; $turn++) {
        if ($turn === 10) $before = memory_get_usage();
        try { $attempt("wrong! $turn"); } catch (Exception) { }
    }
    var_dump(memory_get_usage() - $before < 2000);
}
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
