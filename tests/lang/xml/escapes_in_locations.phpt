--TEST--
A location has escapes only if it is a valid URI, for loading and saving alike
--FILE--
<?php
$folder = sys_get_temp_dir() . '/xml-locations-' . getmypid();
mkdir($folder);
foreach (['a%20b.xml' => 'a b.xml', 'été %20.xml' => 'été %20.xml', '100%.xml' => '100%.xml'] as $location => $name) {
    $document = new DOMDocument;
    $document->loadXML('<first/>');
    $document->save("$folder/$location");
    echo simplexml_load_file("$folder/$location")->getName(), ' ';

    $writer = new XMLWriter;
    $writer->openUri("$folder/$location");
    $writer->writeElement('second');
    $writer->flush();
    $reader = XMLReader::open("$folder/$location");
    $reader->read();
    echo $reader->name, ' ';
    var_dump(unlink("$folder/$name"));
}

file_put_contents("$folder/où ça.xml", '<old/>');
$document->load("$folder/où ça.xml");
$document->documentElement->textContent = 'changed';
$document->save($document->documentURI);
echo file_get_contents("$folder/où ça.xml");
unlink("$folder/où ça.xml");
var_dump(rmdir($folder));
--EXPECT--
first second bool(true)
first second bool(true)
first second bool(true)
<?xml version="1.0"?>
<old>changed</old>
bool(true)
