--TEST--
A form whose fields are all empty is no form
--INI--
phtml.dialect=tools
--POST--
pet=&food=
--FILE--
[<!--pet: $pet-->]
--EXPECT--
[]
