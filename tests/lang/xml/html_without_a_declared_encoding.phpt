--TEST--
HTML that declares no encoding is read as Latin-1
--FILE--
<?php
foreach (['', '<meta charset="utf-8">', '<?xml encoding="UTF-8">', "\xef\xbb\xbf"] as $head) {
    $document = new DOMDocument('1.0', 'UTF-8');
    $document->loadHTML("$head<p>é</p>");
    echo bin2hex($document->getElementsByTagName('p')[0]->textContent), "\n";
}
$document->loadHTML("<p>\xe9</p>");
echo bin2hex($document->textContent), "\n";
--EXPECT--
c383c2a9
c3a9
c3a9
c3a9
c3a9
