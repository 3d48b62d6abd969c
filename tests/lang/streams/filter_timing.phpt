--TEST--
When filters are run and flushed
--FILE--
<?php
class Traced extends php_user_filter {
    function filter($in, $out, &$consumed, $closing): int {
        echo $closing ? "closing\n" : "running\n";
        while ($bucket = stream_bucket_make_writeable($in)) { $consumed += $bucket->datalen; stream_bucket_append($out, $bucket); }
        return $this->params ?? PSFS_PASS_ON;
    }
}
stream_filter_register('traced', Traced::class);
file_put_contents('lines', "one\ntwo\n");
$file = fopen('lines', 'r');
stream_filter_append($file, 'traced');
echo fgets($file), fgets($file);

$output = fopen('php://output', 'w');
stream_filter_append($output, 'traced', params: 7);
var_dump(fwrite($output, 'swallowed'), fclose($output));

$output = fopen('php://output', 'w');
stream_filter_append($output, 'convert.base64-encode');
fwrite($output, 'ab');
fflush($output);
fwrite($output, 'c');
fclose($output);

#[AllowDynamicProperties] class Idle {}
stream_filter_register('idle', Idle::class);
$file = fopen('lines', 'r');
stream_filter_append($file, 'idle');
try { @fread($file, 1); } catch (Error $e) { echo "\n", $e->getMessage(), "\n"; }
--EXPECT--
running
closing
one
two
running
closing
int(9)
bool(true)
YWJj
Invalid callback Idle::filter, class Idle does not have a method "filter"
