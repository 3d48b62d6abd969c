--TEST--
finally runs on every way out, and can replace the outcome
--FILE--
<?php
function a() { foreach ([1] as $_) { try { try { return "kept"; } finally { echo "1"; } } finally { echo "2"; } } }
function b() { try { throw new Exception("lost"); } finally { return "replaced"; } }
function c() { try { throw new Exception("first"); } finally { throw new Exception("second"); } }
function d() { $v = "before"; try { return $v; } finally { $v = "after"; } }
function e() { for ($i = 0; $i < 2; $i++) try { continue; } finally { echo $i; } }
echo a(), b(), d(), e(), "\n";
try { c(); } catch (Exception $e) { echo $e->getMessage(), $e->getPrevious()->getMessage(); }
--EXPECT--
12keptreplacedbefore01
secondfirst
