--TEST--
Operators and casts warn and throw as PHP 8.5 does
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message] "; });
$operands = [null, true, 7, PHP_INT_MIN, 1.5, 1e30, NAN, '', '12 ', '3x', 'Az', [1], new stdClass()];
$operations = [
    fn ($a) => $a * 2, fn ($a) => $a % 5, fn ($a) => ~$a, fn ($a) => ++$a, fn ($a) => --$a, fn ($a) => (int) $a,
    fn ($a) => [$a <=> 7, $a <=> 'Az', $a == null], fn ($a) => [$a => 1],
];
foreach ($operands as $operand) {
    foreach ($operations as $operation) {
        try {
            echo addcslashes(serialize($operation($operand)), "\200..\377"), "\n";
        } catch (Error $error) {
            echo $error->getMessage(), "\n";
        }
    }
}
--EXPECT--
i:0;
i:0;
Cannot perform bitwise not on null
i:1;
[Decrement on type null has no effect, this will change in the next major version of PHP] N;
i:0;
a:3:{i:0;i:-1;i:1;i:-1;i:2;b:1;}
[Using null as an array offset is deprecated, use an empty string instead] a:1:{s:0:"";i:1;}
i:2;
i:1;
Cannot perform bitwise not on true
[Increment on type bool has no effect, this will change in the next major version of PHP] b:1;
[Decrement on type bool has no effect, this will change in the next major version of PHP] b:1;
i:1;
a:3:{i:0;i:0;i:1;i:0;i:2;b:0;}
a:1:{i:1;i:1;}
i:14;
i:2;
i:-8;
i:8;
i:6;
i:7;
a:3:{i:0;i:0;i:1;i:-1;i:2;b:0;}
a:1:{i:7;i:1;}
d:-1.8446744073709552E+19;
i:-3;
i:9223372036854775807;
i:-9223372036854775807;
d:-9.223372036854776E+18;
i:-9223372036854775808;
a:3:{i:0;i:-1;i:1;i:-1;i:2;b:0;}
a:1:{i:-9223372036854775808;i:1;}
d:3;
[Implicit conversion from float 1.5 to int loses precision] i:1;
[Implicit conversion from float 1.5 to int loses precision] i:-2;
d:2.5;
d:0.5;
i:1;
a:3:{i:0;i:-1;i:1;i:-1;i:2;b:0;}
[Implicit conversion from float 1.5 to int loses precision] a:1:{i:1;i:1;}
d:2.0E+30;
[The float 1.0E+30 is not representable as an int, cast occurred] i:2;
[The float 1.0E+30 is not representable as an int, cast occurred] i:-5076964154930102273;
d:1.0E+30;
d:1.0E+30;
[The float 1.0E+30 is not representable as an int, cast occurred] i:5076964154930102272;
a:3:{i:0;i:1;i:1;i:-1;i:2;b:0;}
[The float 1.0E+30 is not representable as an int, cast occurred] a:1:{i:5076964154930102272;i:1;}
d:NAN;
[The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] i:0;
[The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] i:-1;
d:NAN;
d:NAN;
[The float NAN is not representable as an int, cast occurred] i:0;
a:3:{i:0;i:1;i:1;i:1;i:2;b:0;}
[The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] a:1:{i:0;i:1;}
Unsupported operand types: string * int
Unsupported operand types: string % int
s:0:"";
[Increment on non-numeric string is deprecated, use str_increment() instead] s:1:"1";
[Decrement on empty string is deprecated as non-numeric] i:-1;
i:0;
a:3:{i:0;i:-1;i:1;i:-1;i:2;b:1;}
a:1:{s:0:"";i:1;}
i:24;
i:2;
s:3:"\316\315\337";
i:13;
i:11;
i:12;
a:3:{i:0;i:1;i:1;i:-1;i:2;b:0;}
a:1:{s:3:"12 ";i:1;}
[A non-numeric value encountered] i:6;
[A non-numeric value encountered] i:3;
s:2:"\314\207";
[Increment on non-numeric string is deprecated, use str_increment() instead] s:2:"3y";
[Decrement on non-numeric string has no effect and is deprecated] s:2:"3x";
i:3;
a:3:{i:0;i:-1;i:1;i:-1;i:2;b:0;}
a:1:{s:2:"3x";i:1;}
Unsupported operand types: string * int
Unsupported operand types: string % int
s:2:"\276\205";
[Increment on non-numeric string is deprecated, use str_increment() instead] s:2:"Ba";
[Decrement on non-numeric string has no effect and is deprecated] s:2:"Az";
i:0;
a:3:{i:0;i:1;i:1;i:0;i:2;b:0;}
a:1:{s:2:"Az";i:1;}
Unsupported operand types: array * int
Unsupported operand types: array % int
Cannot perform bitwise not on array
Cannot increment array
Cannot decrement array
i:1;
a:3:{i:0;i:1;i:1;i:1;i:2;b:0;}
Cannot access offset of type array on array
Unsupported operand types: stdClass * int
Unsupported operand types: stdClass % int
Cannot perform bitwise not on stdClass
Cannot increment stdClass
Cannot decrement stdClass
[Object of class stdClass could not be converted to int] i:1;
[Object of class stdClass could not be converted to int] a:3:{i:0;i:-1;i:1;i:1;i:2;b:0;}
Cannot access offset of type stdClass on array
