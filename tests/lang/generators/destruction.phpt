--TEST--
a suspended generator runs its finally blocks when it dies
--FILE--
<?php
function guarded() { try { try { yield; } finally { echo "inner "; } } catch (Throwable) { echo "never"; } finally { echo "outer "; } }
$g = guarded(); $g->current(); unset($g); echo "after\n";
guarded(); echo "an unstarted one runs nothing";
--EXPECT--
inner outer after
an unstarted one runs nothing
