--TEST--
Text is drawn in a TrueType font, which is read afresh for each call
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
$font = tempnam(sys_get_temp_dir(), 'font');
copy('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf', $font);
$image = imagecreatetruecolor(120, 50);
$box = imagettftext($image, 20, 0, 0, 0, 0xffffff, $font, 'Héllo');
var_dump($box === imagettfbbox(20, 0, $font, 'Héllo'), $box[2] > 50 && $box[2] < 80);
imagettftext($image, 20, 0, 5, 40, 0xffffff, $font, 'Héllo');
var_dump(imagesy(imagecropauto($image, IMG_CROP_BLACK)) > 15);
file_put_contents($font, '');
var_dump(imagettfbbox(20, 0, $font, 'a'));
unlink($font);
var_dump(imagettfbbox(20, 0, $font, 'a'));
--EXPECT--
bool(true)
bool(true)
bool(true)
imagettfbbox(): Could not read font
bool(false)
imagettfbbox(): Could not find/open font
bool(false)
