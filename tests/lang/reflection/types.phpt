--TEST--
Each declared type has its kind and its members
--FILE--
<?php
function f(?int $a, iterable $b, A|false|null $c, A&B $d, (A&B)|array $e, mixed $f) {}
foreach ((new ReflectionFunction('f'))->getParameters() as $parameter) {
    $type = $parameter->getType();
    echo $type::class, " $type ", $type instanceof ReflectionNamedType ? $type->getName() : implode(' + ', $type->getTypes()), "\n";
}
--EXPECT--
ReflectionNamedType ?int int
ReflectionNamedType iterable iterable
ReflectionUnionType A|false|null A + false + null
ReflectionIntersectionType A&B A + B
ReflectionUnionType (A&B)|array A&B + array
ReflectionNamedType mixed mixed
