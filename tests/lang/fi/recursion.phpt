--TEST--
Endless recursion ends the request with a message
--INI--
phtml.dialect=fi
display_errors=0
display_errors=1
memory_limit=1G
--FILE--
<?Function F ( F(); ); F()>
--EXPECTF--
Fatal error: Calls or includes are nested too deeply in %s on line 1
