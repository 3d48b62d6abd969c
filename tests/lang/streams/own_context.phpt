--TEST--
Options set on a stream reach neither the default context nor the one it was opened with
--FILE--
<?php
$given = stream_context_create(['given' => ['a' => 1]]);
foreach (['php://memory', 'php://temp', 'data:,a'] as $url) {
    foreach ([fopen($url, 'r'), fopen($url, 'r', false, $given)] as $stream) {
        stream_context_set_option($stream, 'own', 'b', 2);
        echo json_encode(stream_context_get_options($stream)), "\n";
    }
}
echo json_encode([stream_context_get_options(stream_context_get_default()), stream_context_get_options($given)]);
--EXPECT--
{"own":{"b":2}}
{"own":{"b":2}}
{"own":{"b":2}}
{"own":{"b":2}}
{"own":{"b":2}}
{"own":{"b":2}}
[[],{"given":{"a":1}}]
