--TEST--
Numbers, escapes, substitutions and heredocs
--FILE--
<?php
var_dump(0x7f_ff, 0b101, 0o17, 017, 1_000.5e-1, .5, 9223372036854775808, 0xffffffffffffffff);
echo bin2hex("\x41\101\u{e9}\e\q\$\x"), ' ', 'a\'b\\c\d', "\n";
$list = [0 => 'zero', -1 => 'minus', '01' => 'text', 'key' => 'word'];
$object = (object) ['name' => 'Ann'];
echo "$list[0] $list[-1] $list[01] $list[key] $object->name $object?->name {$list['key']} \{$object->name}\n";
echo <<<OUTER
      indented {$list[<<<INNER
        key
        INNER]}

    $object->name OUTERMOST\t"
    OUTER, "\n";
echo <<<'RAW'
  $not \n decoded
  RAW, "\n";
var_dump(eval("return <<<A\r\n  a\r\n  b\r\n  A;") === "a\r\nb");
--EXPECT--
int(32767)
int(5)
int(15)
int(15)
float(100.05)
float(0.5)
float(9.223372036854776E+18)
float(1.8446744073709552E+19)
4141c3a91b5c71245c78 a'b\c\d
zero minus text word Ann Ann word \{Ann}
  indented word

Ann OUTERMOST	"
$not \n decoded
bool(true)
