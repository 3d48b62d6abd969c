--TEST--
Tags close at a bare >, except in a condition, a literal or a comment
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<!?$n = 9 /* > */>a<?if(($n)>=9 && 'x'>'>')>b<?else>c<?endif?>
# the command drops this line <?echo "and its code">
<?echo "d>e", '>' # f > g
>= <?echo "two
lines";
--EXPECT--
ab
d>e62= two
lines
