--TEST--
zlib's memory counts while a context is open, and comes back
--FILE--
<?php
$before = memory_get_usage();
$context = deflate_init(ZLIB_ENCODING_GZIP);
var_dump(memory_get_usage() - $before > 250000);
$context = null;
for ($turn = 0; $turn < 200; $turn++) {
    if (gzuncompress(gzcompress("text $turn", $turn % 10)) !== "text $turn")
        echo "wrong at $turn\n";
}
var_dump(memory_get_usage() - $before < 20000);
--EXPECT--
bool(true)
bool(true)
