--TEST--
A converting handler cannot run inside one that it would spoil
--FILE--
<?php
foreach ([['ob_gzhandler', 'ob_gzhandler'], ['mb_output_handler', 'ob_gzhandler'], ['ob_iconv_handler', 'ob_iconv_handler'],
          ['mb_output_handler', 'ob_iconv_handler']] as [$outer, $inner]) {
    ob_start($outer);
    $has_started = ob_start($inner);
    while (ob_get_level()) ob_end_flush();
    var_dump($has_started);
}
--EXPECTF--
Warning: ob_start(): Output handler 'ob_gzhandler' cannot be used twice in %s on line %d

Notice: ob_start(): Failed to create buffer in %s on line %d
bool(false)

Warning: ob_start(): Output handler 'ob_gzhandler' conflicts with 'mb_output_handler' in %s on line %d

Notice: ob_start(): Failed to create buffer in %s on line %d
bool(false)

Warning: ob_start(): Output handler 'ob_iconv_handler' cannot be used twice in %s on line %d

Notice: ob_start(): Failed to create buffer in %s on line %d
bool(false)

Warning: ob_start(): Output handler 'ob_iconv_handler' conflicts with 'mb_output_handler' in %s on line %d

Notice: ob_start(): Failed to create buffer in %s on line %d
bool(false)
