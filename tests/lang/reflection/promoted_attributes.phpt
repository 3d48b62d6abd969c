--TEST--
A built-in attribute of a promoted parameter shows only where it applies
--FILE--
<?php
class Base { public $secret; }
class Login extends Base
{
    function __construct(#[SensitiveParameter, Override, Own] public $secret) {}
}

foreach ([new ReflectionProperty('Login', 'secret'), new ReflectionParameter(['Login', '__construct'], 0)] as $site)
    echo implode(' ', array_column($site->getAttributes(), 'name')), "\n";
--EXPECT--
Override Own
SensitiveParameter Own
