<?php
$text = file_get_contents('php://input');
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
    if (is_array(parse_ini_string($text, true, $mode)) !== is_array(parse_ini_string($text, false, $mode))) {
        throw new Exception('Sections decide whether it is valid');
    }
}
ini_parse_quantity($text);
