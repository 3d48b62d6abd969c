--TEST--
XMLReader::open() and XML() give a new reader, unless they are called on one
--FILE--
<?php
class Feed extends XMLReader {}
function first_name(XMLReader $reader) { $reader->read(); return get_class($reader) . " $reader->name\n"; }

echo first_name(XMLReader::XML('<text/>'));
echo first_name(XMLReader::open('data:text/xml,<uri/>'));
echo first_name(Feed::XML('<plain/>')), first_name(Feed::fromString('<subclass/>'));
var_dump(@XMLReader::open(__DIR__ . '/missing.xml'));

$feed = new Feed;
foreach (['<first/>', '<second/>'] as $source) {
    var_dump($feed->XML($source));
    echo first_name($feed);
}
var_dump($feed->fromString('<other/>') === $feed);
--EXPECT--
XMLReader text
XMLReader uri
XMLReader plain
Feed subclass
bool(false)
bool(true)
Feed first
bool(true)
Feed second
bool(false)
