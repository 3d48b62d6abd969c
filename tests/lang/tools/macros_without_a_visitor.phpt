--TEST--
Macros have words for what is not known
--INI--
phtml.dialect=tools
--FILE--
<!--$total-->/<!--$today-->/<!--$lasttime-->/<!--$lastuser-->/<!--$filename-->
<!--$http_referer-->/<!--$browser-->/<!--$short_browser-->/<!--$email-->/<!--$plusemail-->.
--EXPECT--
0/0/Never/Nobody/macros_without_a_visitor.php
none/unknown///.
