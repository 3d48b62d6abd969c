--TEST--
String functions have their old arguments and results
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
echo SubStr("abcdef", -1, 2), "|", SubStr("abcdef", 2, -1), "|", StrrChr("a/b/c", 47); echo "\n";
echo Ord(""), " ", Ord(Chr(200)), " ", Chr(256); echo " ", StrLen(Chr(0)), GetType(UcFirst(5)), "\n";
echo StrLen(AddSlashes("'\"")), StripSlashes("a\nb"), " ", StrLen(QuoteMeta("[a].")), "\n";
echo UrlEncode(EscapeShellCmd("a;'b'")), " ", Soundex("Ashcraft"), Soundex("Lee"), "\n";
echo Crypt("secret", "ab"), " ", StrLen(Crypt("x")), " ", StrLen(UniqId("id")); echo "\n";
echo msql_RegCase("a-1"), HtmlSpecialChars(Chr(160) + Chr(255)), StrTok("p q", 32), StrTok(32), "\n";
echo EReg_Replace("x*", "-", "axb"), " ", EReg_Replace("^a|b", "\\1", "abab"), " ", EReg("x*", "a", $r); echo "\n";
$r[1] = "kept"; echo EReg("(z)", "a", $r), $r[1], Reg_Match("\(a*\)b", "aabc", $r), $r[1], "\n";
echo EReg("a|ab", "ab", $r), EReg("\n", "n"), @Reg_Replace("\(", "", "same"), "\n";
>
--EXPECT--
|cdef|/c
-1 200 -1 0integer
5anb 6
a%5c%3b%5c%27b%5c%27 A226L000
abNANd1rDfiNc 13 15
[Aa]-1&nbsp;&yuml;pq
-a-b- \1bab 1
0kept3aa
21same
