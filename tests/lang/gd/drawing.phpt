--TEST--
Shapes, fills, pens, bitmap text, transforms and filters give the pixels that PHP gives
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

$steps = [
    'line' => fn($i) => imagesetthickness($i, 3) && imageline($i, -5, 0, 30, 14, 0xffffff),
    'smooth line' => fn($i) => imageantialias($i, true) && imageline($i, 0, 0, 23, 9, 0xffffff),
    'styled' => fn($i) => imagesetstyle($i, [255, 255, IMG_COLOR_TRANSPARENT]) && imagerectangle($i, 1, 1, 20, 14, IMG_COLOR_STYLED),
    'brushed' => fn($i) => imagesetbrush($i, $brush = imagecreatetruecolor(2, 2)) && imageline($i, 0, 5, 20, 6, IMG_COLOR_BRUSHED),
    'arc' => fn($i) => imagefilledarc($i, 10, 8, 14, 12, -30, 200, 0x00ff00, IMG_ARC_PIE) && imagearc($i, 5, 5, 9, 9, 0, 360, 255),
    'polygon' => fn($i) => imagefilledpolygon($i, [0, 0, 20, 3, 8, 15], imagecolorallocatealpha($i, 0, 255, 0, 60)),
    'fill' => fn($i) => imagefill($i, 0, 0, 0x40112233),
    'tiled fill' => fn($i) => imagesettile($i, $tile = imagerotate(sample(), 90, 0)) && imagefill($i, 0, 0, IMG_COLOR_TILED),
    'fill to border' => fn($i) => imagefilltoborder($i, 0, 0, 0xff8000, 0x123456),
    'text' => fn($i) => imagestring($i, 2, 0, 0, "Hi\xe9", 0xffffff) && imagestringup($i, 1, 14, 15, 'up', 255),
    'resample' => fn($i) => imagecopyresampled($i, sample(), 1, 1, 0, 0, 11, 7, 24, 16),
    'resize' => fn($i) => imagecopyresized($i, sample(), 1, 1, 0, 0, 11, 7, 24, 16),
    'merge' => fn($i) => imagecopymerge($i, sample(), 4, 4, 0, 0, 10, 10, 40),
    'copy past the edges' => fn($i) => imagecopy($i, sample(), -3, 9, 1, 1, 40, 40),
    'scale' => fn($i) => imagescale($i, 12),
    'rotate' => fn($i) => imagerotate($i, 270, 0),
    'flip' => fn($i) => imageflip($i, IMG_FLIP_BOTH),
    'crop' => fn($i) => imagecrop($i, ['x' => 3, 'y' => 4, 'width' => 10, 'height' => 5]),
    'crop sides' => fn($i) => imagecropauto($i, IMG_CROP_SIDES),
    'gamma' => fn($i) => imagegammacorrect($i, 1, 1.6),
    'filters' => fn($i) => imagefilter($i, IMG_FILTER_COLORIZE, 10, 20, 30) && imagefilter($i, IMG_FILTER_GAUSSIAN_BLUR)
        && imagefilter($i, IMG_FILTER_PIXELATE, 3, true) && imagefilter($i, IMG_FILTER_NEGATE),
    'convolution' => fn($i) => imageconvolution($i, [[-1, -1, -1], [-1, 16, -1], [-1, -1, -1]], 8, 0),
];
foreach ($steps as $name => $step) {
    $made = $step($image = sample());
    echo $name, ': ', pixels($made === true ? $image : $made), "\n";
}
$image = imagecreate(2, 2);
echo imagecolorallocate($image, 1, 2, 3), imagecolorresolve($image, 9, 9, 9), imagecolorexact($image, 0, 0, 0), "\n";
var_dump(imagecolorat($image, 2, 0));
foreach ([fn() => imagecolorallocate($image, 256, 0, 0), fn() => imagecreate(0, 1), fn() => new GdImage,
          fn() => imagepolygon($image, [1, 2, 3], 0), fn() => imagecrop($image, [])] as $mistake) {
    try { $mistake(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
line: 24x16 d83824e3c86d90a58ca14024000af9eb
smooth line: 24x16 3633f68e1b6b4c95cfd4a9aca1c34444
styled: 24x16 d84f405f2011ae5c8094f4cd07913d28
brushed: 24x16 3028f7fe9bb2a08d28d3fbdff907b8b3
arc: 24x16 26a4b08aa963c841478d7d72aa0a7662
polygon: 24x16 e96b1090605f9cb67319256000dfb1dd
fill: 24x16 376b5c10c654a15a791e9884cc244adb
tiled fill: 24x16 feb5ed05b145f1761e36361fd58a3ce8
fill to border: 24x16 e500f16c82289ec392d2c4143cb77089
text: 24x16 ee5c6fdabdc28a412c4daf0fc9311386
resample: 24x16 a0c4953e2d48abeb6a36093b1d9b94b0
resize: 24x16 51aa6e71f52368a9595432452b818867
merge: 24x16 c57906b495b217ef7f3678edddf5608a
copy past the edges: 24x16 fb0f922241eedb616b186acccddfeaaf
scale: 12x8 c33271cf112a21d6f3c156a61f1798b1
rotate: 16x24 ed0ec6dba4f3a9319d05032d1380bbb3
flip: 24x16 16150d73facf7eff607c93a73c0c31d1
crop: 10x5 2df047034844970459c4f5d5efe8e7b8
crop sides: 20x12 db8ff07e646c626635df3a609cf21c85
gamma: 24x16 6cef89612b63c620b41cf78b5d7d67bb
filters: 24x16 33d72058ad7a9a9de95116e3732ef087
convolution: 24x16 ea8b69e886a5e531de29686c9d4c7756
01-1
imagecolorat(): 2,0 is out of bounds
bool(false)
imagecolorallocate(): Argument #2 ($red) must be between 0 and 255 (inclusive)
imagecreate(): Argument #1 ($width) must be greater than 0
You cannot initialize a GdImage object except through helper functions
imagepolygon(): Argument #2 ($points) must have an even number of elements
imagecrop(): Argument #2 ($rectangle) must have an "x" key
