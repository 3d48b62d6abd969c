--TEST--
A name ends at a space or at most punctuation, and the first field of a name wins
--INI--
phtml.dialect=tools
--POST--
a=1&A=2&a/b=3&a_b=4&a?=5&total_cost=6&broken&=7
--FILE--
<!--$a,$a)$a;$a.$a[$a=$a@$a$a*$a"$a~-->
<!--$a/b $A_B $a? $a&b $ $-->
<!--\$a is $a--> <!--\$a--> <!--$total_cost--> <!-- $total_cost $version-->
--EXPECT--
1,1)1;1.1[1=1@11*1"1~
3 4 5 $a&b $ $
\$a is 1 \$a 0  6 $version
