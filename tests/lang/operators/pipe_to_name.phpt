--TEST--
|> name(...) calls the function directly
--FILE--
<?php
namespace App;
function twice($text) { return "$text$text"; }
function local() { $name = 'value'; return 'name' |> compact(...); }
echo 'ab' |> twice(...) |> strtoupper(...) |> \strlen(...), "\n", json_encode(local()), "\n";
try { 1 |> missing(...); } catch (\Error $e) { echo $e->getMessage(), "\n"; }
try { [1] |> sort(...); } catch (\Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
4
{"name":"value"}
Call to undefined function App\missing()
sort(): Argument #1 ($array) could not be passed by reference
