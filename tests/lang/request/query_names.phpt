--TEST--
Names in a query become keys and nested arrays
--GET--
a.b=1&+c+d=2&e[]=3&e[]=4&f[x][]=5&f[7]=6&g[h=7&i[j]k=8&=9&[l]=10&m=1&m[]=2&n&o=%zz%41+&p[ ]=1&q[r][s=1&..Host-x=1
--FILE--
<?php
echo json_encode($_GET), "\n";
--EXPECT--
{"a_b":"1","c_d":"2","e":["3","4"],"f":{"x":["5"],"7":"6"},"g_h":"7","i":{"j":"8"},"m":["2"],"n":"","o":"%zzA ","p":["1"],"q":{"r":"1"}}
