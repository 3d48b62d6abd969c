--TEST--
Images are drawn by number, and saved as GIF
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
$im = ImageCreate(40, 20); $white = ImageColorAllocate($im, 255, 255, 255); $red = ImageColorAllocate($im, 255, 0, 0);
ImageGif($im, "blank.gif");
$p[] = 0; $p[] = 0; $p[] = 9; $p[] = 0; $p[] = 5; $p[] = 9;
echo $red, ImageFilledPolygon($im, $p, 3, $red), ImageString($im, 2, 12, 2, 42, $red), ImageArc($im, 9, 9, 9, 9, 0, 90, $red);
echo ImageLine($im, 0, 19, 39, 19, $red), ImageFill($im, 39, 0, $red), ImageInterlace($im, 1), ImageGif($im, "a.gif"), "\n";
$size = GetImageSize("a.gif"); echo "$size[0] $size[1] $size[2] $size[3]\n";
if(FileSize("a.gif") > FileSize("blank.gif")) { echo "drawn\n"; }
$copy = ImageCreateFromGif("a.gif"); echo ImageSX($copy), ImageCopyResized($im, $copy, 0, 0, 0, 0, 9, 9, 40, 20), "\n";
$size = GetImageSize("images.php"); echo Count($size), $size[2], "\n";
echo ImageDestroy($im), @ImageSY($im), @ImageCreate(0, 5), @ImageCreate(1000000, 1000000), @ImageCreateFromGif("none");
>
--EXPECT--
10000000
40 20 1 width=40 height=20
drawn
400
3-1
0-1-1-1-1
