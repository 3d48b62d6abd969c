--TEST--
Each of more members than the inline caches start with keeps its meaning
--FILE--
<?php
$members = $sum = '';
for ($i = 0; $i < 60; $i++) {
    $members .= "const C$i = ID + $i; public \$p$i = ID * $i; function m$i(\$x) { return ID - $i; }";
    $sum .= "\$sum += \$object::C$i + \$object->p$i + \$object->m$i(0);";
}
$objects = [];
for ($id = 0; $id < 250; $id++) {
    $objects[] = eval("class Many$id {" . str_replace('ID', $id, $members) . "} return new Many$id;");
}
$add = eval("return function (\$object) { \$sum = 0; $sum return \$sum; };");
for ($round = 0; $round < 3; $round++) {
    echo crc32(implode(',', array_map($add, $objects))), "\n";
}
--EXPECT--
3798348466
3798348466
3798348466
