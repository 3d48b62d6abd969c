--TEST--
A temporary stream's file is not closed under a filter that is running on it
--FILE--
<?php
class Dropper extends php_user_filter
{
    public function filter($in, $out, &$consumed, bool $closing): int
    {
        $GLOBALS['temporary'] = null;
        echo "filtered\n";
        return PSFS_PASS_ON;
    }
    public function onClose(): void { echo "closed\n"; }
}
stream_filter_register('dropper', Dropper::class);

$temporary = fopen('php://temp/maxmemory:1', 'r+');
fwrite($temporary, 'more than fits');
$file = array_last(get_resources('stream'));
var_dump($file !== $temporary);
var_dump(stream_filter_remove(stream_filter_append($file, 'dropper', STREAM_FILTER_WRITE)));
--EXPECT--
bool(true)
filtered
closed
bool(true)
