--TEST--
A reader that went on past an error has no outer XML
--FILE--
<?php
$reader = XMLReader::XML('<a><b>');
for ($step = 0; $step < 5; $step++) @$reader->read();
var_dump(@$reader->readOuterXml());
--EXPECT--
string(0) ""
