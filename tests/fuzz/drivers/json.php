<?php
$text = file_get_contents('php://input');
$value = json_decode($text, true);
if ((json_last_error() === JSON_ERROR_NONE) !== json_validate($text)) throw new Exception('json_validate() disagrees');
$encoded = json_encode($value, JSON_PRESERVE_ZERO_FRACTION);
if ($encoded !== false && json_decode($encoded, true) !== $value) throw new Exception('A round trip changed it');

json_encode(json_decode($text, false, 8, JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE), JSON_PRETTY_PRINT);
json_encode($text, JSON_INVALID_UTF8_IGNORE | JSON_UNESCAPED_UNICODE | JSON_NUMERIC_CHECK | JSON_HEX_TAG);
