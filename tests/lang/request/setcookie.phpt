--TEST--
setcookie() encodes its value and refuses separators elsewhere
--INI--
expose_php=0
--CGI--
--FILE--
<?php
setcookie('a', 'x y;');
setrawcookie('b', 'x+y', 86400, '/p', 'example.org', true, true);
setcookie('c', '', ['path' => '/', 'SameSite' => 'Lax']);
echo join("\n", headers_list()), "\n";
foreach ([[''], ['a=b'], ['a', 'b', 0, 'x;y'], ['a', 'b', ['colour' => 1]], ['a', 'b', PHP_INT_MAX]] as $arguments) {
    try {
        setcookie(...$arguments);
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
Set-Cookie: a=x%20y%3B
Set-Cookie: b=x+y; expires=Fri, 02 Jan 1970 00:00:00 GMT; Max-Age=0; path=/p; domain=example.org; secure; HttpOnly
Set-Cookie: c=deleted; expires=Thu, 01 Jan 1970 00:00:01 GMT; Max-Age=0; path=/; SameSite=Lax
setcookie(): Argument #1 ($name) must not be empty
setcookie(): Argument #1 ($name) cannot contain "=", ",", ";", " ", "\t", "\r", "\n", "\013", or "\014"
setcookie(): "path" option cannot contain ",", ";", " ", "\t", "\r", "\n", "\013", or "\014"
setcookie(): option "colour" is invalid
setcookie(): "expires" option cannot have a year greater than 9999
