<?php
// All that reads an uploaded picture without decoding it.
$picture = file_get_contents('php://input');
fwrite($stream = fopen('php://memory', 'w+'), $picture);
rewind($stream);
exif_read_data($stream, null, true, true);
rewind($stream);
exif_thumbnail($stream, $width, $height, $type);
getimagesizefromstring($picture, $segments);
iptcparse($segments['APP13'] ?? $picture);
