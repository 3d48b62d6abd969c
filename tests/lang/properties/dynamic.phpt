--TEST--
dynamic properties are not shared with the arrays that were made from them
--FILE--
<?php
$row = (object) ['id' => 1, 'name' => null]; $seen = [];
for ($i = 0; $i < 3; $i++) { $seen[] = $i % 2 ? get_object_vars($row) : (array) $row; $row->id = $row->id + 1; }
$alias = &$row->id; $row->id = 9;
echo json_encode([$seen, $alias, isset($row->name), empty($row->id), $row->absent ?? 'none']), "\n";
$forged = (object) ["\0A\0secret" => 1];
try { $forged->{"\0A\0secret"}; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
[[{"id":1,"name":null},{"id":2,"name":null},{"id":3,"name":null}],9,false,false,"none"]
Cannot access property starting with "\0"
