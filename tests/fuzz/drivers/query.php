<?php
// The same text is the query, the posted form and parse_str()'s argument, so the three must agree.
$text = file_get_contents('php://input');
parse_str($text, $parsed);
if (!str_contains($text, "\0") && ($_GET !== $parsed || $_POST !== $parsed)) throw new Exception('The forms differ');
parse_str(http_build_query($_REQUEST), $again);
filter_input_array(INPUT_GET);
