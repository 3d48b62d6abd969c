--TEST--
setlocale() names the locale as it is after each change
--FILE--
<?php
foreach ([[LC_ALL, 'C'], [LC_CTYPE, 'C.UTF-8'], [LC_ALL, 'no such'], [LC_ALL, 'C.UTF-8']] as [$category, $name]) {
    setlocale($category, $name);
    echo substr(setlocale(LC_ALL, 0), 0, 29), ' ', substr(setlocale(LC_ALL, '0'), 0, 29), "\n";
}
--EXPECT--
C C
LC_CTYPE=C.UTF-8;LC_NUMERIC=C LC_CTYPE=C.UTF-8;LC_NUMERIC=C
LC_CTYPE=C.UTF-8;LC_NUMERIC=C LC_CTYPE=C.UTF-8;LC_NUMERIC=C
C.UTF-8 C.UTF-8
