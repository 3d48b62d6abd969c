<?php
// The small parsers of the library. The first byte picks one, and a line break parts its two texts.
function filtered(string $text, string $filter) {
    fwrite($stream = fopen('php://memory', 'w+'), $text);
    rewind($stream);
    stream_filter_append($stream, $filter, STREAM_FILTER_READ);
    return stream_get_contents($stream);
}

$parsers = [
    fn($a, $b) => [parse_url($a), urldecode($a), pathinfo($a), version_compare($a, $b), strnatcasecmp($a, $b)],
    fn($a, $b) => [html_entity_decode($a, ENT_QUOTES | ENT_HTML5), htmlentities($a, ENT_HTML5, $b, false)],
    fn($a, $b) => [strip_tags($a, $b), stripcslashes($a), addcslashes($a, $b), trim($a, $b), wordwrap($a, 5, "\n", true)],
    fn($a, $b) => [str_getcsv($a, escape: ''), str_getcsv($a, ';', "'", '\\')],
    fn($a, $b) => sscanf($b, $a),
    fn($a, $b) => unpack($a, $b),
    fn($a, $b) => [base64_decode($a, true), quoted_printable_decode($a), convert_uudecode($a), inet_pton($a)],
    fn($a, $b) => [filtered($a, 'dechunk'), filtered($a, 'convert.base64-decode'), filtered($a, 'convert.quoted-printable-decode')],
    fn($a, $b) => [mb_decode_mimeheader("$a\n$b"), mb_encode_mimeheader($a), iconv_mime_decode_headers("$a\n$b", 2)],
    fn($a, $b) => [mb_convert_encoding($b, 'UTF-8', $a), mb_convert_encoding($b, $a), mb_substr($b, 1, -1, $a)],
    fn($a, $b) => [mb_strcut($b, 1, 5, $a), mb_strimwidth($b, 0, 5, '.', $a), mb_convert_case($b, MB_CASE_TITLE, $a)],
    fn($a, $b) => array_map(fn($name) => filter_var($a, filter_id($name), (int) $b), array_diff(filter_list(), ['callback'])),
    fn($a, $b) => [bcadd($a, $b, 5), bcmul($a, $b, 5), bcdiv($a, $b, 5), bcsqrt($a, 5)],
    fn($a, $b) => [token_get_all("<?php $a\n$b"), highlight_string("<?php $a\n$b", true)],
    fn($a, $b) => [output_add_rewrite_var('a', 'b'), ini_set('url_rewriter.tags', 'a=href,form='), print($a), ob_flush(), print($b)],
];
$text = file_get_contents('php://input');
try {
    $parsers[ord($text[0] ?? 'a') % count($parsers)](...explode("\n", substr($text, 1), 2) + ['', '']);
} catch (ValueError | ArgumentCountError | DivisionByZeroError | Filter\FilterFailedException) {
}
