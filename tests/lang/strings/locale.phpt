--TEST--
setlocale() tries each name, and changes only what it is asked to
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => [setlocale(LC_ALL, 'C'), setlocale(LC_TIME, 'no_SUCH', ['../C', 'POSIX']), setlocale(LC_NUMERIC, 'no_SUCH'), setlocale(LC_ALL, '0')]);
attempt(fn() => [localeconv()['decimal_point'], localeconv()['frac_digits'], nl_langinfo(MON_2), strcoll('a', 'B') > 0]);
--EXPECT--
["C","C",false,"C"]
[".",127,"February",true]
