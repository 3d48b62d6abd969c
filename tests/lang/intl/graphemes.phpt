--TEST--
The grapheme functions count, cut and search by what a reader takes for a character
--FILE--
<?php
function show(...$values) { echo json_encode($values), "\n"; }
$text = "aébe\u{301}É🇩🇪👩‍👧\r\n";
show(grapheme_strlen($text), grapheme_strlen("\xff"), grapheme_str_split($text, 3), grapheme_str_split(''));
show(grapheme_substr($text, 3, 1), grapheme_substr($text, -3, -1), grapheme_substr($text, 20), grapheme_substr("\xff", 0));
show(grapheme_strpos($text, 'e'), grapheme_strpos($text, 'é', 2), grapheme_strrpos($text, 'é'), grapheme_strripos($text, 'é'));
show(grapheme_stripos($text, 'B'), grapheme_strrpos('ababab', 'abab'), grapheme_strrpos('abab', 'ab', -3), grapheme_strpos('aaab', 'aab'));
show(grapheme_strstr($text, 'b', true), grapheme_stristr('xÉy', 'é'), grapheme_strstr($text, 'z'));
show(grapheme_extract($text, 6, GRAPHEME_EXTR_MAXBYTES, 0, $next), $next, grapheme_extract($text, 3, GRAPHEME_EXTR_MAXCHARS, 2, $next), $next);
show(strlen(grapheme_extract(str_repeat("e\u{301}", 200), 150)), strlen(grapheme_extract('e' . str_repeat("\u{301}", 200) . 'x', 1)), grapheme_extract('', 1));
try { grapheme_strpos($text, 'a', 20); } catch (ValueError $error) { echo $error->getMessage(); }
--EXPECT--
[8,null,["a\u00e9b","e\u0301\u00c9\ud83c\udde9\ud83c\uddea","\ud83d\udc69\u200d\ud83d\udc67\r\n"],[]]
["e\u0301","\ud83c\udde9\ud83c\uddea\ud83d\udc69\u200d\ud83d\udc67","",false]
[false,3,3,4]
[2,2,0,1]
["a\u00e9","\u00c9y",false]
["a\u00e9b",4,"be\u0301",7]
[450,401,false]
grapheme_strpos(): Argument #3 ($offset) must be contained in argument #1 ($haystack)
