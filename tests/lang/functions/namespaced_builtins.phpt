--TEST--
a namespace's own function replaces a built-in that is an instruction
--FILE--
<?php
namespace Own { function strlen($s) { return "own"; } }
namespace Own { $s = "abc"; echo strlen($s), \strlen($s), count([1]), (int) is_string($s), "\n"; }
namespace Late { function run($s) { return ord($s); } eval('namespace Late; function ord($s) { return "late"; }'); echo run("a"); }
--EXPECT--
own311
late
