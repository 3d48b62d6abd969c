--TEST--
Fields by source: who wins, what appends, and what the server keeps
--INI--
phtml.dialect=fi
display_errors=0
--GET--
abc+def+x=9&g=1&g=2&list[]=query&k[a]=1&k[a]=2&only[]=query&dash=-&dot=.&bare&HTTP_REFERER=x&argc=9
--POST--
p=1&p=2&only[]=post&REQUEST_METHOD=x&REMOTE_USER=x&PHP_AUTH_PW=x&phperrmsg=x
--COOKIE--
list[]=cookie; c=a+b; c=later
--FILE--
<?echo "$p $g $list[0]$list[1] $k[a] $x $c $only[0]$only[1] ", GetType($dash), GetType($dot), IsSet($bare), "\n";
echo "[$REMOTE_USER$HTTP_REFERER$PHP_AUTH_PW$phperrmsg] $REQUEST_METHOD $argc\n";
Function Parse ( Parse_Str("p=1&p=2.5&REMOTE_USER=x"); return GetType($p) + $REMOTE_USER + $g; );
echo Parse(), " $p">
--EXPECT--
2 1 cookiequery 1 9 a b post integerdouble0
[] POST 3
double 2
