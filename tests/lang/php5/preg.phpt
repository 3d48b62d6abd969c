--TEST--
The modifier e, and patterns that only the first PCRE took
--INI--
phtml.dialect=php5
--FILE--
<?php
class Page {
    var $fields = array('name' => 'Ann');
    function fill($text) { $mark = '!'; return preg_replace('/\{(\w+)\}/e', '$this->fields["\\1"] . $mark', $text); }
}
$page = new Page;
echo $page->fill('{name} and {name}'), "\n";
echo preg_replace(array('/"(.)/e', '/b/'), array("strtoupper('\\0')", 'c'), 'a"ab'), "\n";
echo preg_match('/^[\w-.]+@[a-\d]\y$/', 'a-b.c@-y'), preg_match('/[]\w-]\Q[\y\E/', ']['.'\y'), "\n";
preg_replace('/a/e', '(', 'a');
--EXPECTF--
Ann! and Ann!
a\"Ac
11

Parse error: %s

Fatal error: preg_replace(): Failed evaluating code: 
( in %s on line 10
