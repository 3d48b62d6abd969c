--TEST--
On a POST a comment without a name stays hidden, and so does a command that may not run
--INI--
phtml.dialect=tools
error_log=/dev/null
--POST--
pet=cat
--FILE--
[<!-- the key is under the mat -->][<!-- 5 $ -->][<!--! echo $pet -->][<!--a $pet-->]
--EXPECT--
[][][][a cat]
