--TEST--
Each format is written to the output, a path and a stream, and read back
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function pixels(GdImage $image): string {
    $all = '';
    for ($y = 0; $y < imagesy($image); $y++)
        for ($x = 0; $x < imagesx($image); $x++)
            $all .= implode(',', imagecolorsforindex($image, imagecolorat($image, $x, $y)));
    return imagesx($image) . 'x' . imagesy($image) . ' ' . md5($all);
}
function sample(): GdImage {
    $image = imagecreatetruecolor(24, 16);
    imagefilledrectangle($image, 2, 2, 12, 10, 0xff8000);
    imagefilledellipse($image, 16, 9, 10, 8, 0x2040c0);
    return $image;
}

$path = tempnam(sys_get_temp_dir(), 'gd');
foreach (['png', 'gif', 'jpeg', 'webp', 'bmp', 'wbmp'] as $format) {
    $write = "image$format";
    ob_start();
    $write(sample());
    $bytes = ob_get_clean();
    $write(sample(), $path);
    $write(sample(), $stream = fopen('php://memory', 'w+'));
    $image = "imagecreatefrom$format"($path);
    echo getimagesize($path)['mime'], ' ', imagesx($image), ' ', json_encode([
        imageistruecolor($image), $bytes === file_get_contents($path), $bytes === stream_get_contents($stream, null, 0),
        pixels(imagecreatefromstring($bytes)) === pixels($image), pixels($image) === pixels(sample())]), "\n";
}
unlink($path);
var_dump(imagecreatefromstring('this is not a picture'), imagecreatefromgif('data:,nor is this one'));
--EXPECT--
image/png 24 [true,true,true,true,true]
image/gif 24 [false,true,true,true,false]
image/jpeg 24 [true,true,true,true,false]
image/webp 24 [true,true,true,true,false]
image/bmp 24 [true,true,true,true,true]
image/vnd.wap.wbmp 24 [false,true,true,true,false]
imagecreatefromstring(): Data is not in a recognized format
imagecreatefromgif(): "data:,nor is this one" is not a valid GIF file
bool(false)
bool(false)
