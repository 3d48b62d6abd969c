--TEST--
Open contexts reach memory_limit, and shutdown functions can still use zlib
--INI--
memory_limit=8M
--FILE--
<?php
register_shutdown_function(function () {
    $GLOBALS['contexts'] = [];
    echo gzinflate(gzdeflate("afterwards\n"));
});
for ($contexts = []; count($contexts) < 1000;)
    $contexts[] = deflate_init(ZLIB_ENCODING_RAW);
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted %A
afterwards
