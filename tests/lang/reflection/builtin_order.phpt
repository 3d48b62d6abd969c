--TEST--
Built-in classes list their members as PHP does
--FILE--
<?php
echo implode(' ', get_class_methods('Exception')), "\n";
echo implode(' ', array_keys((new ReflectionClass('RecursiveArrayIterator'))->getConstants())), "\n";
--EXPECT--
__construct __wakeup getMessage getCode getFile getLine getTrace getPrevious getTraceAsString __toString
STD_PROP_LIST ARRAY_AS_PROPS CHILD_ARRAYS_ONLY
