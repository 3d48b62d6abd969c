--TEST--
fnmatch() reads characters as the locale does
--FILE--
<?php
setlocale(LC_CTYPE, 'C.UTF-8');
var_dump(fnmatch('caf?', 'café'), fnmatch('caf[éè]', 'café'), fnmatch('CAFÉ', 'café', FNM_CASEFOLD));
var_dump(fnmatch('*.txt', "caf\xe9.txt"));
setlocale(LC_CTYPE, 'C');
var_dump(fnmatch('caf?', 'café'), fnmatch('caf??', 'café'));
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
bool(false)
bool(true)
