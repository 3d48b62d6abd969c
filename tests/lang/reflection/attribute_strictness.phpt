--TEST--
An attribute is constructed as strictly as its own file demands
--FILE--
<?php
#[Attribute] class Limit { function __construct(int $count) {} }
eval('#[Limit("1")] function lax() {}');
eval('declare(strict_types=1); #[Limit("1")] function strict() {}');
foreach (['lax', 'strict'] as $name)
    try { echo (new ReflectionFunction($name))->getAttributes()[0]->newInstance()::class, "\n"; } catch (TypeError) { echo "refused\n"; }
--EXPECT--
Limit
refused
