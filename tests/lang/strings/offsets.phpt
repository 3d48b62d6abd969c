--TEST--
reading and writing single bytes
--FILE--
<?php
$s = "abc"; $t = $s;
$t[1] = "X"; $t[-1] = "Y"; $t[5] = "Z";
var_dump($s, $t, $s[-1], isset($s[3]), isset($s["1"]), $s[9] ?? "none");
foreach (['$s[] = 1;', '$s[0][0] = 1;', '$s[0] .= 1;', '$s[0]++;', 'unset($s[0]);', '$s["x"];', '$s[0] = "";'] as $code)
    try { eval($code); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
string(3) "abc"
string(6) "aXY  Z"
string(1) "c"
bool(false)
bool(true)
string(4) "none"
[] operator not supported for strings
Cannot use string offset as an array
Cannot use assign-op operators with string offsets
Cannot increment/decrement string offsets
Cannot unset string offsets
Cannot access offset of type string on string
Cannot assign an empty string to a string offset
