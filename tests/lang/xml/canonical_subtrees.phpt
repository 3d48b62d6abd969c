--TEST--
C14N() of each node keeps its ancestors' namespaces, and leaves the document whole
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<?first?><!--c--><a xmlns="urn:a" xmlns:u="urn:u" xml:lang="de"><b>one</b>'
    . '<u:c xmlns:v="urn:v" v:k="&lt;">two<!--d--><e/><![CDATA[<3]]></u:c><f k="1"/></a><?last?>');
$before = $document->saveXML();
foreach (new DOMXPath($document)->query('//node()') as $node)
    echo json_encode([$node->textContent, $node->C14N(), $node->C14N(true, true)], JSON_UNESCAPED_SLASHES), "\n";
var_dump($document->saveXML() === $before);
--EXPECT--
["","<?first?>\n","<?first?>\n"]
["c","","<!--c-->\n"]
["onetwo<3","<a xmlns=\"urn:a\" xmlns:u=\"urn:u\" xml:lang=\"de\"><b>one</b><u:c xmlns:v=\"urn:v\" v:k=\"&lt;\">two<e></e>&lt;3</u:c><f k=\"1\"></f></a>","<a xmlns=\"urn:a\" xml:lang=\"de\"><b>one</b><u:c xmlns:u=\"urn:u\" xmlns:v=\"urn:v\" v:k=\"&lt;\">two<!--d--><e></e>&lt;3</u:c><f k=\"1\"></f></a>"]
["one","<b xmlns=\"urn:a\" xmlns:u=\"urn:u\" xml:lang=\"de\">one</b>","<b xmlns=\"urn:a\">one</b>"]
["one","one","one"]
["two<3","<u:c xmlns=\"urn:a\" xmlns:u=\"urn:u\" xmlns:v=\"urn:v\" xml:lang=\"de\" v:k=\"&lt;\">two<e></e>&lt;3</u:c>","<u:c xmlns:u=\"urn:u\" xmlns:v=\"urn:v\" v:k=\"&lt;\">two<!--d--><e xmlns=\"urn:a\"></e>&lt;3</u:c>"]
["two","two","two"]
["d","","<!--d-->\n"]
["","<e xmlns=\"urn:a\" xmlns:u=\"urn:u\" xmlns:v=\"urn:v\" xml:lang=\"de\"></e>","<e xmlns=\"urn:a\"></e>"]
["<3","&lt;3","&lt;3"]
["","<f xmlns=\"urn:a\" xmlns:u=\"urn:u\" k=\"1\" xml:lang=\"de\"></f>","<f xmlns=\"urn:a\" k=\"1\"></f>"]
["","<?last?>\n","<?last?>\n"]
bool(true)
