--TEST--
A field is one word of a command, in any quoting
--INI--
phtml.dialect=tools
phtml.allow_exec=1
--POST--
v=a++%27%22%24(echo+no)%60echo+no%60%3B*&empty=&browser=posted
--FILE--
<!--! printf '[%s]' $v "$v" '$v' $empty -->
<!--! printf '[%s]' "x $v y" 'x $v y' "$(printf %s $v)" -->
<!--! printf '[%s]' $VERSION $browser '$other' \$v; exit 3 -->
--EXPECT--
[a  '"$(echo no)`echo no`;*][a  '"$(echo no)`echo no`;*][a  '"$(echo no)`echo no`;*][]
[x a  '"$(echo no)`echo no`;* y][x a  '"$(echo no)`echo no`;* y][a  '"$(echo no)`echo no`;*]
[1.0.8][posted][$other][$v]
