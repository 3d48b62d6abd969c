--TEST--
strings are split, joined, trimmed, padded and wrapped
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => [explode(',', 'a,b,,c', 3), explode(', ', 'a, b, c', -1), explode(',', ''), implode('-', [1, 2.5, true, null, 'x']), str_split('abcde', 2)]);
attempt(fn() => [trim("\0 a \n"), rtrim('abc123', '0..9'), ltrim('xxa', 'x'), substr('abc', -2, -1), strrev('abc'), ucwords('big-old dog', '-')]);
attempt(fn() => [str_pad('a', 6, 'xy', STR_PAD_BOTH), str_repeat('abc', 3), chunk_split('abcde', 2, '|'), nl2br("a\r\nb\n")]);
attempt(fn() => [wordwrap('The quick brown fox', 10), wordwrap('A very long wooooooooord.', 8, "<br>", true)]);
attempt(fn() => [strtok('a b  c', ' '), strtok(' '), strtok(' '), strtok(' '), str_word_count("It's a well-known fact", 2)]);
attempt(fn() => [addslashes("'\"\\"), stripslashes('a\\\'b'), addcslashes("a\tb\x80", "\0..\37\177..\377"), stripcslashes('\x41\101\n'), quotemeta('1+1')]);
attempt(fn() => [str_increment('Az9'), str_increment('zz'), str_decrement('Aa0'), basename('/a/b.txt/', '.txt'), dirname('/a/b/c', 2), pathinfo('x/y.tar.gz')]);
--EXPECT--
[["a","b",",c"],["a","b"],[""],"1-2.5-1--x",["ab","cd","e"]]
["a","abc","a","b","cba","Big-Old dog"]
["xyaxyx","abcabcabc","ab|cd|e|","a<br />\r\nb<br />\n"]
["The quick\nbrown fox","A very<br>long<br>wooooooo<br>oord."]
["a","b","c",false,{"0":"It's","5":"a","7":"well-known","18":"fact"}]
["\\'\\\"\\\\","a'b","a\\tb\\200","AA\n","1\\+1"]
["Ba0","aaa","z9","b","/a",{"dirname":"x","basename":"y.tar.gz","extension":"gz","filename":"y.tar"}]
