--TEST--
Case and HTML escaping see each position of strings around a block's length
--FILE--
<?php
$digest = '';
for ($length = 0; $length <= 50; $length++) {
    for ($at = -1; $at < $length; $at++) {
        foreach (['Q', 'q', '<', "\0", "\xe9"] as $byte) {
            $text = str_repeat('-', $length);
            if ($at >= 0) $text[$at] = $byte;
            $digest = md5($digest . serialize([strtolower($text), strtoupper($text), htmlspecialchars($text)]));
        }
    }
}
echo $digest, "\n", bin2hex(ucwords("a b\tc\nd\re\ff\vg\0h-i")), "\n";
--EXPECT--
05cc1a91e005e35393644d79a8feca2b
41204209430a440d450c460b4700682d69
