--TEST--
A site may try only so many names of locales, and can still use those that it has tried
--FILE--
<?php
var_dump(setlocale(LC_ALL, 'C.UTF-8'));
for ($number = 0; $number < 1000; $number++) setlocale(LC_ALL, "missing$number");
var_dump(setlocale(LC_ALL, 'C.utf8'), setlocale(LC_ALL, 'C'), setlocale(LC_ALL, 'C.UTF-8'));
--EXPECT--
string(7) "C.UTF-8"
bool(false)
string(1) "C"
string(7) "C.UTF-8"
