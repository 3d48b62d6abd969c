--TEST--
the mb_ereg functions match, replace, split and scan
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => [mb_ereg('(?<word>\w+)ß(?<none>x)?', 'Größe', $groups), $groups, mb_eregi('É', 'é'), mb_ereg_match('b', 'ab')]);
attempt(fn() => [mb_ereg_replace('(ö)(.)', '\2\1\9', 'Größe'), mb_ereg_replace_callback('é', fn($groups) => mb_strtoupper($groups[0]), 'été'), mb_split('[、,]', 'a、b,c', 2)]);
mb_ereg_search_init('añb ñc', 'ñ(.)');
attempt(fn() => [mb_ereg_search_pos(), mb_ereg_search_regs(), mb_ereg_search(), mb_ereg_search_getpos()]);
attempt(fn() => mb_ereg('(', 'a'));
attempt(fn() => mb_ereg('^(a+)+$', str_repeat('a', 50) . '!'));
--EXPECT--
[true,{"0":"Größ","1":"Grö","2":false,"none":false,"word":"Grö"},true,false]
["Grßö\\9e","ÉtÉ",["a","b,c"]]
[[1,3],["ñc","c"],false,8]
diagnostic: mb_ereg(): mbregex compile err: end pattern with unmatched parenthesis
false
false
