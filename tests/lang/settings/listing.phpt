--TEST--
ini_get_all() is sorted and current each time, and ini_get() tells similar names apart
--FILE--
<?php
$first = ini_get_all();
ini_set('precision', '7');
$names = $sorted = array_keys(ini_get_all(null, false));
usort($sorted, 'strcasecmp');
var_dump($names === $sorted, $names === array_keys($first));
echo json_encode([$first['precision'], ini_get_all()['precision']]), "\n";
echo json_encode(array_filter(array_map(fn($number) => ini_get('precision') . ini_get("precision$number"), range(1, 300)),
                              fn($text) => $text !== '7')), "\n";
var_dump(ini_get("precision\0"));
--EXPECT--
bool(true)
bool(true)
[{"global_value":"14","local_value":"14","access":7},{"global_value":"14","local_value":"7","access":7}]
[]
bool(false)
