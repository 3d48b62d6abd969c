--TEST--
A handler that declines or throws lets the text through
--FILE--
<?php
ob_start(fn() => false);
echo "a";
ob_flush();
echo "b", ob_get_length(), "\n";
ob_end_clean();
ob_start(fn() => throw new Exception('thrown'));
echo "c";
try {
    ob_end_flush();
} catch (Exception $exception) {
    echo $exception->getMessage(), ob_get_level(), "\n";
}
--EXPECT--
ab0
cthrown0
