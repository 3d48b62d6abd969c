--TEST--
Only the plain form type gives fields
--INI--
phtml.dialect=tools
--POST_RAW--
Content-Type: text/plain
pet=cat
--FILE--
[<!--$pet-->]
--EXPECT--
[]
