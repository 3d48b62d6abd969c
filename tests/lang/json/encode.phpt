--TEST--
json_encode() under its flags, and its errors
--FILE--
<?php
enum Suit: string { case Hearts = 'H'; }
class Point { public $x = 1.0; protected $hidden = 2; public int $unset; }
class Money implements JsonSerializable { function jsonSerialize(): mixed { return ['cents' => 5]; } }
$value = ['a/b' => "<'é\"&\u{2028}😀\x01>", 7 => [1e25, '12', [], new stdClass], Suit::Hearts, new Point, new Money];
foreach ([0, 15, JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES, JSON_NUMERIC_CHECK | JSON_FORCE_OBJECT,
          JSON_PRETTY_PRINT | JSON_PRESERVE_ZERO_FRACTION] as $flags) {
    echo json_encode($value, $flags), "\n";
}
$loop = [];
$loop[] = &$loop;
foreach ([$loop, [NAN], ["\xff"], [STDIN], [[[1]]]] as $bad) {
    echo var_export(json_encode($bad, 0, 2), true), ' ', json_encode($bad, JSON_PARTIAL_OUTPUT_ON_ERROR, 2), ' ', json_last_error_msg(), "\n";
}
echo json_encode("a\xe2\x82b", JSON_INVALID_UTF8_SUBSTITUTE), json_encode("a\xffb", JSON_INVALID_UTF8_IGNORE), "\n";
--EXPECT--
{"a\/b":"<'\u00e9\"&\u2028\ud83d\ude00\u0001>","7":[1.0e+25,"12",[],{}],"8":"H","9":{"x":1},"10":{"cents":5}}
{"a\/b":"\u003C\u0027\u00e9\u0022\u0026\u2028\ud83d\ude00\u0001\u003E","7":[1.0e+25,"12",[],{}],"8":"H","9":{"x":1},"10":{"cents":5}}
{"a/b":"<'é\"&\u2028😀\u0001>","7":[1.0e+25,"12",[],{}],"8":"H","9":{"x":1},"10":{"cents":5}}
{"a\/b":"<'\u00e9\"&\u2028\ud83d\ude00\u0001>","7":{"0":1.0e+25,"1":12,"2":{},"3":{}},"8":"H","9":{"x":1},"10":{"cents":5}}
{
    "a\/b": "<'\u00e9\"&\u2028\ud83d\ude00\u0001>",
    "7": [
        1.0e+25,
        "12",
        [],
        {}
    ],
    "8": "H",
    "9": {
        "x": 1.0
    },
    "10": {
        "cents": 5
    }
}
false [null] Recursion detected
false [0] Inf and NaN cannot be JSON encoded
false [null] Malformed UTF-8 characters, possibly incorrectly encoded
false [null] Type is not supported
false [[[1]]] Maximum stack depth exceeded
"a\ufffdb""ab"
