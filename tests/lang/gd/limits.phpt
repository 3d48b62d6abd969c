--TEST--
Pictures count toward memory_limit, and no coordinates hang or crash libgd
--INI--
memory_limit=32M
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });

$header = 'IHDR' . pack('NNC5', 20000, 20000, 8, 6, 0, 0, 0);
var_dump(imagecreatefromstring("\x89PNG\r\n\x1a\n" . pack('N', 13) . $header . pack('N', crc32($header))));
$first = imagecreatetruecolor(2200, 2200);
var_dump(imagecreatetruecolor(2200, 2200));
$first = null;
var_dump(imagesx(imagecreatetruecolor(2200, 2200)));

$image = imagecreatetruecolor(20, 20);
imagesetstyle($image, [IMG_COLOR_STYLED]);
imagesetbrush($image, $image);
$far = PHP_INT_MAX;
foreach ([
    fn() => imagesx(imagerotate($image, 0, 0)) + imagesx(imagescale($image, 20)),
    fn() => imagesx(imagescale(imagecreatetruecolor(1, 1), 9, 9, IMG_BICUBIC_FIXED)),
    fn() => imageline($image, -$far, -$far, $far, $far, 1),
    fn() => imagefilledrectangle($image, -$far, -$far, $far, $far, IMG_COLOR_STYLED),
    fn() => imagefill($image, 0, 0, IMG_COLOR_TILED),
    fn() => imagearc($image, 0, 0, 10, 10, -$far, $far, 1),
    fn() => imagefilledellipse($image, 0, 0, $far, $far, 1),
    fn() => imagecopy($image, $image, 0, 0, 0, 0, $far, $far),
    fn() => imagedashedline($image, 0, 0, $far, 1, 1),
    fn() => imagecopyresampled($image, $image, 0, 0, 0, 0, 5, 5, $far, $far),
    fn() => imagefilter($image, IMG_FILTER_PIXELATE, $far, true),
    fn() => imagescale($image, 100000),
    fn() => imagesetthickness($image, $far) && imagerectangle($image, 0, 0, 5, 5, 1),
] as $step) {
    try { var_dump($step()); } catch (ValueError $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
imagecreatefromstring(): An image of 20000 x 20000 pixels needs more memory than memory_limit allows
bool(false)
imagecreatetruecolor(): An image of 2200 x 2200 pixels needs more memory than memory_limit allows
bool(false)
int(2200)
int(40)
int(9)
bool(true)
bool(true)
bool(true)
bool(true)
imagefilledellipse(): Argument #4 ($width) must be between -262144 and 262144 (inclusive)
bool(true)
The area is too large: one operation may visit up to 1073741824 pixels
The area is too large: one operation may visit up to 1073741824 pixels
bool(true)
imagescale(): An image of 100000 x 100000 pixels is too large
bool(false)
The area is too large: one operation may visit up to 1073741824 pixels
