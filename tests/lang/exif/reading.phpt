--TEST--
Tags, computed facts and thumbnails are read from JPEG and TIFF
--FILE--
<?php
function ifd(array $tags, int $at, int $next = 0): string {
    $head = pack('v', count($tags)); $data = ''; $at += 6 + 12 * count($tags);
    foreach ($tags as [$tag, $format, $count, $bytes]) {
        $head .= pack('vvV', $tag, $format, $count) . (strlen($bytes) <= 4 ? str_pad($bytes, 4, "\0") : pack('V', $at + strlen($data)));
        if (strlen($bytes) > 4) $data .= $bytes;
    }
    return $head . pack('V', $next) . $data;
}
function text(int $tag, string $text): array { return [$tag, 2, strlen($text) + 1, "$text\0"]; }
function segment(int $marker, string $bytes): string { return pack('CCn', 255, $marker, strlen($bytes) + 2) . $bytes; }
function jpeg(string $segments, int $width, int $height): string {
    return "\xff\xd8$segments" . segment(0xc0, pack('CnnC', 8, $height, $width, 3) . "\1\x11\0\2\x11\0\3\x11\0") . segment(0xda, "\0\0\0\0") . "\xff\xd9";
}
function stream(string $bytes) { fwrite($stream = fopen('php://memory', 'w+'), $bytes); rewind($stream); return $stream; }
$thumbnail = jpeg('', 16, 12);
$tiff = str_pad("II*\0\x08\0\0\0" . ifd([[0x100, 3, 1, pack('v', 64)], [0x101, 4, 1, pack('V', 48)], text(0x10e, ''), text(0x10f, 'Maker'), [0x112, 3, 1, pack('v', 6)], [0x102, 3, 3, pack('v3', 8, 8, 8)],
    text(0x8298, "Ann\0Bob"), [0x9c9b, 1, 6, "H\0i\0\0\0"], [0xbeef, 9, 1, pack('l', -5)], [0x8769, 4, 1, pack('V', 300)], [0x8825, 4, 1, pack('V', 600)]], 8, 800), 300, "\0");
$tiff = str_pad($tiff . ifd([[0x829a, 5, 1, pack('VV', 1, 60)], [0x829d, 5, 1, pack('VV', 28, 10)], [0x9000, 7, 4, '0230'], [0x9204, 10, 1, pack('ll', -1, 3)],
    [0x9206, 5, 1, pack('VV', 35, 10)], [0x9286, 7, 13, "ASCII\0\0\0Hello"], [0xa002, 4, 1, pack('V', 640)], [0xa20e, 5, 1, pack('VV', 2000, 1)], [0xa210, 3, 1, pack('v', 2)], [0xa005, 4, 1, pack('V', 550)]], 300), 550, "\0");
$tiff = str_pad($tiff . ifd([text(1, 'R98'), [2, 7, 4, '0100']], 550), 600, "\0");
$tiff = str_pad($tiff . ifd([[0, 1, 4, "\2\2\0\0"], text(1, 'N'), [2, 5, 3, pack('V6', 52, 1, 30, 1, 15, 2)], [5, 1, 1, "\0"]], 600), 800, "\0");
$tiff = str_pad($tiff . ifd([[0x103, 3, 1, pack('v', 6)], [0x201, 4, 1, pack('V', 900)], [0x202, 4, 1, pack('V', strlen($thumbnail))]], 800), 900, "\0") . $thumbnail;
$photo = jpeg(segment(0xe1, "Exif\0\0$tiff") . segment(0xfe, 'A comment'), 640, 480);
function show($data) { if ($data) unset($data['FileDateTime'], $data['FILE']['FileDateTime']); echo json_encode($data, JSON_INVALID_UTF8_SUBSTITUTE | JSON_UNESCAPED_SLASHES), "\n"; }
set_error_handler(function ($level, $message) { echo $message, "\n"; });
show(exif_read_data(stream($photo)));
show(exif_read_data(stream($photo), 'EXIF, GPS', true, true));
show(exif_read_data(stream($tiff)));
show(exif_read_data(stream($thumbnail)));
show(exif_read_data(stream($thumbnail), 'IFD0'));
show(exif_read_data(stream('not a picture at all')));
var_dump(exif_thumbnail(stream($photo), $width, $height, $type) === $thumbnail, $width, $height, $type);
var_dump(exif_thumbnail(stream($thumbnail)), exif_tagname(0x112), exif_tagname(0xbeef));
$path = tempnam(sys_get_temp_dir(), 'exif');
file_put_contents($path, $photo);
var_dump(exif_imagetype($path), exif_read_data($path)['FileName'] === basename($path));
unlink($path);
--EXPECT--
{"FileSize":985,"FileType":2,"MimeType":"image/jpeg","SectionsFound":"ANY_TAG, IFD0, THUMBNAIL, COMMENT, EXIF, GPS, INTEROP, WINXP","COMPUTED":{"html":"width=\"640\" height=\"480\"","Height":480,"Width":640,"IsColor":1,"ByteOrderMotorola":0,"CCDWidth":"8mm","ApertureFNumber":"f/2.8","FocusDistance":"3.50m","UserComment":"Hello","UserCommentEncoding":"ASCII","Copyright":"Ann, Bob","Copyright.Photographer":"Ann","Copyright.Editor":"Bob","Thumbnail.FileType":2,"Thumbnail.MimeType":"image/jpeg"},"ImageWidth":64,"ImageLength":48,"ImageDescription":null,"Make":"Maker","Orientation":6,"BitsPerSample":[8,8,8],"Copyright":"Ann","Title":"Hi","UndefinedTag:0xBEEF":-5,"Exif_IFD_Pointer":300,"GPS_IFD_Pointer":600,"THUMBNAIL":{"Compression":6,"JPEGInterchangeFormat":900,"JPEGInterchangeFormatLength":31},"COMMENT":["A comment"],"ExposureTime":"1/60","FNumber":"28/10","ExifVersion":"0230","ExposureBiasValue":"-1/3","SubjectDistance":"35/10","UserComment":"ASCII\u0000\u0000\u0000Hello","ExifImageWidth":640,"FocalPlaneXResolution":"2000/1","FocalPlaneResolutionUnit":2,"InteroperabilityOffset":550,"GPSVersion":"\u0002\u0002\u0000\u0000","GPSLatitudeRef":"N","GPSLatitude":["52/1","30/1","15/2"],"GPSAltitudeRef":"\u0000","InterOperabilityIndex":"R98","InterOperabilityVersion":"0100"}
{"FILE":{"FileSize":985,"FileType":2,"MimeType":"image/jpeg","SectionsFound":"ANY_TAG, IFD0, THUMBNAIL, COMMENT, EXIF, GPS, INTEROP, WINXP"},"COMPUTED":{"html":"width=\"640\" height=\"480\"","Height":480,"Width":640,"IsColor":1,"ByteOrderMotorola":0,"CCDWidth":"8mm","ApertureFNumber":"f/2.8","FocusDistance":"3.50m","UserComment":"Hello","UserCommentEncoding":"ASCII","Copyright":"Ann, Bob","Copyright.Photographer":"Ann","Copyright.Editor":"Bob","Thumbnail.FileType":2,"Thumbnail.MimeType":"image/jpeg","Thumbnail.Height":12,"Thumbnail.Width":16},"IFD0":{"ImageWidth":64,"ImageLength":48,"ImageDescription":null,"Make":"Maker","Orientation":6,"BitsPerSample":[8,8,8],"Copyright":"Ann","Title":"H\u0000i\u0000\u0000\u0000","UndefinedTag:0xBEEF":-5,"Exif_IFD_Pointer":300,"GPS_IFD_Pointer":600},"THUMBNAIL":{"Compression":6,"JPEGInterchangeFormat":900,"JPEGInterchangeFormatLength":31,"THUMBNAIL":"\ufffd\ufffd\ufffd\u0000\u0011\b\u0000\f\u0000\u0010\u0003\u0001\u0011\u0000\u0002\u0011\u0000\u0003\u0011\u0000\ufffd\ufffd\u0000\u0006\u0000\u0000\u0000\u0000\ufffd\ufffd"},"COMMENT":["A comment"],"EXIF":{"ExposureTime":"1/60","FNumber":"28/10","ExifVersion":"0230","ExposureBiasValue":"-1/3","SubjectDistance":"35/10","UserComment":"ASCII\u0000\u0000\u0000Hello","ExifImageWidth":640,"FocalPlaneXResolution":"2000/1","FocalPlaneResolutionUnit":2,"InteroperabilityOffset":550},"GPS":{"GPSVersion":"\u0002\u0002\u0000\u0000","GPSLatitudeRef":"N","GPSLatitude":["52/1","30/1","15/2"],"GPSAltitudeRef":"\u0000"},"INTEROP":{"InterOperabilityIndex":"R98","InterOperabilityVersion":"0100"},"WINXP":{"Title":"Hi"}}
{"FileSize":931,"FileType":7,"MimeType":"image/tiff","SectionsFound":"ANY_TAG, IFD0, THUMBNAIL, EXIF, GPS, INTEROP, WINXP","COMPUTED":{"html":"width=\"640\" height=\"48\"","Height":48,"Width":640,"IsColor":0,"ByteOrderMotorola":0,"ApertureFNumber":"f/2.8","FocusDistance":"3.50m","UserComment":"Hello","UserCommentEncoding":"ASCII","Copyright":"Ann, Bob","Copyright.Photographer":"Ann","Copyright.Editor":"Bob","Thumbnail.FileType":2,"Thumbnail.MimeType":"image/jpeg"},"ImageWidth":64,"ImageLength":48,"ImageDescription":null,"Make":"Maker","Orientation":6,"BitsPerSample":[8,8,8],"Copyright":"Ann","Title":"Hi","UndefinedTag:0xBEEF":-5,"THUMBNAIL":{"Compression":6,"JPEGInterchangeFormat":900,"JPEGInterchangeFormatLength":31},"ExposureTime":"1/60","FNumber":"28/10","ExifVersion":"0230","ExposureBiasValue":"-1/3","SubjectDistance":"35/10","UserComment":"ASCII\u0000\u0000\u0000Hello","ExifImageWidth":640,"FocalPlaneXResolution":"2000/1","FocalPlaneResolutionUnit":2,"GPSVersion":"\u0002\u0002\u0000\u0000","GPSLatitudeRef":"N","GPSLatitude":["52/1","30/1","15/2"],"GPSAltitudeRef":"\u0000","InterOperabilityIndex":"R98","InterOperabilityVersion":"0100"}
{"FileSize":31,"FileType":2,"MimeType":"image/jpeg","SectionsFound":"","COMPUTED":{"html":"width=\"16\" height=\"12\"","Height":12,"Width":16,"IsColor":1}}
false
exif_read_data(): File not supported
false
bool(true)
int(16)
int(12)
int(2)
bool(false)
string(11) "Orientation"
bool(false)
int(2)
bool(true)
