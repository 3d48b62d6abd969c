--TEST--
Include searches its path, shares the scope, and refuses uploads
--INI--
phtml.dialect=fi
display_errors=0
phtml.fi.include_path=missing:parts
--FILE--
<?
MkDir("parts", 755);
$f = FOpen("parts/part", "w"); FPuts($f, "[<?echo \$v; \$v = 2; oops>]"); FClose($f);
Function Use $v ( Include "part"; return $v; );
echo Use(1), "\n";
Include "none"; Include "/tmp/phpfi123456";
>
--EXPECT--
[1<b><i>part:</i> parse error on line 1</b><br>
2
<b><i>include.php:</i> Unable to open none - No such file or directory on line 6</b><br>
<b><i>include.php:</i> /tmp/phpfi123456 is named like an upload, and cannot be included on line 6</b><br>
