--TEST--
A handler learns why it is called, and a chunk size flushes by itself
--FILE--
<?php
ob_start(fn($text, $phase) => "[$phase:$text]", 4);
echo "ab";
ob_flush();
echo "cd";
ob_clean();
echo "efg", "hi", "j";
$status = ob_get_status();
ob_end_flush();
echo "\n", $status['flags'], ' ', $status['buffer_used'], "\n";
--EXPECT--
[5:ab][0:efghi][8:j]
20593 1
