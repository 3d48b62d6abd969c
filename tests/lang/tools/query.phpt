--TEST--
A query gives no fields
--INI--
phtml.dialect=tools
--GET--
pet=cat&email=a@b
--FILE--
[<!--$pet-->][<!--$email-->]
--EXPECT--
[][]
