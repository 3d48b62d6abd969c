--TEST--
Blank lines do not send the headers, and a late header is printed by the CGI program
--INI--
phtml.dialect=fi
display_errors=0
--EXPECTHEADERS--
X-Early: A
Content-Type: text/html
Set-Cookie: d=e+f; expires=Sunday, 09-Sep-01 01:46:40 GMT; path=/; domain=x.example; secure
--FILE--
<?$a = 1>

<?Header "X-Early: \x41"; SetCookie("d", "e f", 1000000000, "/", "x.example", 1)>
text <?Header("X-Late: 1"); SetCookie("late", 1)>
--EXPECT--
text X-Late: 1
<b><i>cgi_headers.php:</i> SetCookie was called after the headers were sent on line 4</b><br>
