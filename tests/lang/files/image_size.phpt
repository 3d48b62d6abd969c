--TEST--
getimagesize() reads headers, and refuses what is cut short
--FILE--
<?php
$png = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR" . pack('NNC', 300, 20, 8);
$jpeg = "\xff\xd8\xff\xe1\0\4hi\xff\xc0" . pack('nCnnC', 8, 8, 2, 3, 1) . "\xff\xd9";
echo json_encode([getimagesizefromstring($png), getimagesizefromstring($jpeg, $segments), $segments, @getimagesizefromstring(substr($png, 0, 18))]), "\n";
--EXPECT--
[{"0":300,"1":20,"2":3,"3":"width=\"300\" height=\"20\"","bits":8,"mime":"image\/png","width_unit":"px","height_unit":"px"},{"0":3,"1":2,"2":2,"3":"width=\"3\" height=\"2\"","bits":8,"channels":1,"mime":"image\/jpeg","width_unit":"px","height_unit":"px"},{"APP1":"hi"},false]
