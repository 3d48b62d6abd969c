<?php
// Stores and loads records as applications' caches do.
$records = [];
for ($id = 0; $id < 300; $id++) {
    $records["record:$id"] = (object) ['id' => $id, 'title' => "Title n° $id", 'score' => $id / 8, 'flags' => [true, null, $id]];
}
for ($round = $size = 0; $round < 700; $round++) {
    $records = unserialize(serialize($records));
    $size += strlen(var_export($records['record:7'], true)) + count(json_decode(json_encode($records), true));
}
echo $size, "\n";
