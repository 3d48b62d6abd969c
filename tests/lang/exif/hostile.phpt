--TEST--
Loops, wild offsets and damaged bytes end in a warning, with what was read so far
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

$loop = "II*\0\x08\0\0\0" . ifd([text(0x10f, 'Maker'), [0x110, 2, 0x7fffffff, 'AAAA'], [0x8769, 4, 1, pack('V', 8)]], 8, 8);
var_dump(@exif_read_data(stream(jpeg(segment(0xe1, "Exif\0\0$loop"), 1, 1)))['Make'], error_get_last() !== null);
mt_srand(1);
$outcomes = [];
for ($round = 0; $round < 400; $round++) {
    $damaged = $round % 2 ? $photo : $tiff;
    for ($count = 0; $count < 12; $count++) $damaged[mt_rand(0, strlen($damaged) - 1)] = chr(mt_rand(0, 255));
    $outcomes[gettype(@exif_read_data(stream($damaged), null, true, true))] = true;
}
ksort($outcomes);
echo implode(' ', array_keys($outcomes));
--EXPECT--
string(5) "Maker"
bool(true)
array boolean
