--TEST--
URLs are parsed, encoded and built
--FILE--
<?php
require __DIR__ . '/attempt.inc';
foreach (['https://user:pw@example.com:8080/a?b=1#c', '//example.com', 'example.com:80/x', 'mailto:a@example.com', '/p?x=a:1', 'file:///etc', 'http://[::1]/', 'http://:80', 'http://a:99999'] as $url)
    attempt(fn() => parse_url($url));
attempt(fn() => [urlencode('a b~é*'), rawurlencode('a b~é*'), urldecode('a+%41%4'), rawurldecode('a+%41')]);
class Form { public $shown = 1; private $hidden = 2; }
attempt(fn() => http_build_query([5, 'a b' => ['x' => false, null, [1.5]], 'form' => new Form], 'n', ';', PHP_QUERY_RFC3986));
--EXPECT--
{"scheme":"https","host":"example.com","port":8080,"user":"user","pass":"pw","path":"/a","query":"b=1","fragment":"c"}
{"host":"example.com"}
{"host":"example.com","port":80,"path":"/x"}
{"scheme":"mailto","path":"a@example.com"}
{"path":"/p","query":"x=a:1"}
{"scheme":"file","path":"/etc"}
{"scheme":"http","host":"[::1]","path":"/"}
false
false
["a+b%7E%C3%A9%2A","a%20b~%C3%A9%2A","a A%4","a+A"]
"n0=5;a%20b%5Bx%5D=0;a%20b%5B1%5D%5B0%5D=1.5;form%5Bshown%5D=1"
