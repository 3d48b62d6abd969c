--TEST--
Bad filter parameters and a missing dictionary
--FILE--
<?php
$stream = fopen('php://memory', 'w');
stream_filter_append($stream, 'zlib.deflate', STREAM_FILTER_WRITE, ['level' => 99, 'window' => 99, 'memory' => 99]);
stream_filter_append($stream, 'zlib.deflate', STREAM_FILTER_WRITE, true);
$packed = deflate_add(deflate_init(ZLIB_ENCODING_DEFLATE, ['dictionary' => 'abc']), 'abc', ZLIB_FINISH);
var_dump(inflate_add(inflate_init(ZLIB_ENCODING_DEFLATE), $packed));
--EXPECTF--
Warning: stream_filter_append(): Invalid parameter given for memory level (99) in %s on line %d

Warning: stream_filter_append(): Invalid parameter given for window size (99) in %s on line %d

Warning: stream_filter_append(): Invalid compression level specified. (99) in %s on line %d

Warning: stream_filter_append(): Invalid filter parameter, ignored in %s on line %d

Warning: inflate_add(): Inflating this data requires a preset dictionary, please specify it in the options array of inflate_init() in %s on line %d
bool(false)
