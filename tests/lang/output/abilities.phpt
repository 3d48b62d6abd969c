--TEST--
A buffer refuses what its flags do not allow
--FILE--
<?php
ob_end_clean();
ob_start(null, 0, 0);
echo "kept\n";
ob_clean();
ob_flush();
ob_end_flush();
echo strlen(ob_get_clean()) > 0 ? "read\n" : "";
--EXPECTF--
Notice: ob_end_clean(): Failed to delete buffer. No buffer to delete in %sabilities.php on line 2
kept

Notice: ob_clean(): Failed to delete buffer of default output handler (0) in %sabilities.php on line 5

Notice: ob_flush(): Failed to flush buffer of default output handler (0) in %sabilities.php on line 6

Notice: ob_end_flush(): Failed to send buffer of default output handler (0) in %sabilities.php on line 7

Notice: ob_get_clean(): Failed to discard buffer of default output handler (0) in %sabilities.php on line 8

Notice: ob_get_clean(): Failed to delete buffer of default output handler (0) in %sabilities.php on line 8
read
