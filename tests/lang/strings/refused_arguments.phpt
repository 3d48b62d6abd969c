--TEST--
Arguments that are refused or ignored
--FILE--
<?php
function attempt(callable $action) {
    try { echo json_encode($action()), "\n"; } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
}

attempt(fn () => http_build_query((object) [1], 'prefix_') . ' ' . http_build_query([1], 'prefix_'));
attempt(fn () => ini_set('arg_separator.output', ''));
attempt(fn () => ini_set('precision', []));
attempt(fn () => convert_uudecode(''));
attempt(fn () => request_parse_body(['' => 1]));
attempt(fn () => getimagesizefromstring('ab'));
$context = hash_init('md5');
hash_final($context);
attempt(fn () => clone $context);
--EXPECTF--
"0=1 prefix_0=1"
false
TypeError: ini_set(): Argument #2 ($value) must be of type string|int|float|bool|null

Warning: convert_uudecode(): Argument #1 ($data) is not a valid uuencoded string in %s on line %d
false
ValueError: Invalid empty string key in $options argument

Notice: getimagesizefromstring(): Error reading from ab! in %s on line %d
false
ValueError: Cannot clone a finalized HashContext
