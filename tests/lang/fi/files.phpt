--TEST--
Files and directories by handle and by name
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
echo MkDir("box", 750), ChDir("box"); Umask(27); echo Umask(), "\n";

$f = FOpen("o\'k", "w+"); echo FPuts($f, "<b\n>it's</b>\nend"), Rewind($f), "\n";
while(!FEof($f)) { echo "[", UrlEncode(FGetSS($f, 99)), "]"; }
FSeek($f, 4); echo FGets($f, 3), FTell($f); echo FPassThru($f), "\n";
echo FileSize("o'k"), " "; $f = FOpen("o'k", "a"); FPuts($f, "!"); FClose($f);
echo FileSize("o'k"), " "; ClearStatCache(); echo FileSize("o'k"), " ", DecOct(FilePerms("o'k")), "\n";
echo Rename("o'k", "a"), SymLink("a", "b"), Link("a", "c"), ChMod("a", "0600"), "\n";
echo FileType("b"), ReadLink("b"), FileType("."), FileType("none"), "\n";
OpenDir("."); $name = ReadDir(); while($name) { $names[] = $name; $name = ReadDir(); } CloseDir();
Sort($names); echo Count($names), $names[2], $names[4], "\n";
echo Unlink("a"), Unlink("b"), Unlink("c"), ChDir(".."), RmDir("box"); echo @RmDir("box"), "\n";
echo @FOpen("data://text/plain,x", "r"), FileSize(TempNam(".", "t")), @File("none");
>
--EXPECT--
0027
10
[][it%5c%27s%0a][end]it6's</b>
end10
16 16 17 100640
0000
linkadir-1
5ac
00000-1
-1-1-1
