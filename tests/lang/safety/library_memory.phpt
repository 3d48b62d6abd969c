--TEST--
What libraries hold for a script counts as its memory, until it is freed
--FILE--
<?php
$long = str_repeat('a', 100000);
$makers = [
    'curl handle' => [4000, fn() => curl_init()],
    'curl option' => [100000, fn() => [$handle = curl_init(), curl_setopt($handle, CURLOPT_USERAGENT, $long)]],
    'curl form' => [100000, fn() => [$handle = curl_init(), curl_setopt($handle, CURLOPT_POSTFIELDS, ['a' => $long])]],
    'curl multi' => [4000, fn() => curl_multi_init()],
    'parser' => [100000, fn() => [$parser = xml_parser_create(), xml_parse($parser, "<a b='$long")]],
    'reader' => [8000, fn() => XMLReader::XML('<a/>')],
    'writer' => [100000, fn() => [$writer = xmlwriter_open_memory(), $writer->text($long)]],
    'namespace' => [100000, fn() => new DOMDocument()->createElementNS($long, 'a')],
    'mysqli' => [50000, fn() => mysqli_init()],
    'first query' => [150000, fn() => [$link = mysqli_init(), $link->options(MYSQLI_INIT_COMMAND, $long)]],
    'iconv' => [30000, fn() => [$file = fopen('php://memory', 'w'), stream_filter_append($file, 'convert.iconv.latin1/utf-16')]],
];
foreach ($makers as $name => [$least, $make]) {
    $make();
    $before = memory_get_usage();
    $things = array_map(fn() => $make(), range(1, 20));
    $held = memory_get_usage() - $before;
    $things = null;
    echo $name, ' ', json_encode([$held >= 20 * $least, memory_get_usage() - $before < 2 * $least]), "\n";
}
--EXPECT--
curl handle [true,true]
curl option [true,true]
curl form [true,true]
curl multi [true,true]
parser [true,true]
reader [true,true]
writer [true,true]
namespace [true,true]
mysqli [true,true]
first query [true,true]
iconv [true,true]
