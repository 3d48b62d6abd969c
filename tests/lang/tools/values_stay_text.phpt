--TEST--
A value is escaped, is not split again and is not expanded again
--INI--
phtml.dialect=tools
--POST--
a=%3Cb%3E%22%27%26b%3D2&b=%24a&http_referer=%22x&email=%22%40x
--FILE--
<!--[$a] [$b] $b$b--> <!--$http_referer--> <!--$plusemail-->
--EXPECT--
[ b &quot;&#039;&amp;b=2] [$a] $a$a &quot;x +&quot;@x
