--TEST--
A built-in's default that names a class constant has its name and its value
--FILE--
<?php
foreach ([
    new ReflectionParameter(['DateTimeZone', 'listIdentifiers'], 0),
    new ReflectionParameter('timezone_identifiers_list', 0),
    new ReflectionParameter(['RecursiveTreeIterator', '__construct'], 2),
    new ReflectionParameter(['MultipleIterator', '__construct'], 0),
] as $parameter) {
    echo $parameter, "\n", $parameter->getDefaultValue(), ' ', var_export($parameter->getDefaultValueConstantName(), true), "\n";
}
--EXPECT--
Parameter #0 [ <optional> int $timezoneGroup = DateTimeZone::ALL ]
2047 'DateTimeZone::ALL'
Parameter #0 [ <optional> int $timezoneGroup = DateTimeZone::ALL ]
2047 'DateTimeZone::ALL'
Parameter #2 [ <optional> int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD ]
16 'CachingIterator::CATCH_GET_CHILD'
Parameter #0 [ <optional> int $flags = MultipleIterator::MIT_NEED_ALL | MultipleIterator::MIT_KEYS_NUMERIC ]
1 NULL
