--TEST--
HTML is escaped, unescaped and stripped for each type of document and character set
--FILE--
<?php
require __DIR__ . '/attempt.inc';
foreach ([ENT_HTML401, ENT_XML1, ENT_HTML5] as $type)
    attempt(fn() => [htmlspecialchars("<a href='x'>&amp;é", ENT_QUOTES | $type, null, false), htmlentities("'é≂̸!", ENT_QUOTES | $type), html_entity_decode('&apos;&eacute;&#x263A;&#1;&check;', ENT_QUOTES | $type)]);
attempt(fn() => [htmlspecialchars("a\xe2\x82<"), htmlspecialchars("a\xff", ENT_QUOTES), htmlspecialchars("a\xff", ENT_IGNORE), htmlspecialchars("\x01", ENT_DISALLOWED)]);
attempt(fn() => [htmlentities("\x80\xe9", ENT_QUOTES, 'cp1252'), bin2hex(html_entity_decode('&euro;', ENT_QUOTES, 'ISO-8859-15')), htmlspecialchars_decode('&lt;&eacute;&#34;')]);
attempt(fn() => [count(get_html_translation_table(HTML_ENTITIES)), count(get_html_translation_table(HTML_ENTITIES, ENT_QUOTES | ENT_HTML5))]);
attempt(fn() => [strip_tags('<p title=">">a<!-- <b> --><?php echo ">"; ?> < b</p>'), strip_tags('<B>x</b><i>y</i><br/>', ['b', 'br'])]);
--EXPECT--
["&lt;a href=&#039;x&#039;&gt;&amp;é","&#039;&eacute;≂̸!","&apos;é☺&#1;&check;"]
["&lt;a href=&apos;x&apos;&gt;&amp;é","&apos;é≂̸!","'&eacute;☺&#1;&check;"]
["&lt;a href=&apos;x&apos;&gt;&amp;é","&apos;&eacute;&nesim;&excl;","'é☺&#1;✓"]
["a�&lt;","","a","�"]
["&euro;&eacute;","a4","<&eacute;\""]
[253,1511]
["a < b","<B>x</b>y<br/>"]
