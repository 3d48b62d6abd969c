--TEST--
Reflection looks for hooked and dynamic properties behind a lazy object
--FILE--
<?php
#[AllowDynamicProperties]
class Entity
{
    public int $id = 1 { get => $this->id; }
}

$class = new ReflectionClass('Entity');
$ghost = $class->newLazyGhost(function () { echo "ghost\n"; });
$proxy = $class->newLazyProxy(function () { echo "proxy\n"; return new Entity; });
var_dump($class->getProperty('id')->isInitialized($ghost), $class->getProperty('id')->isInitialized($proxy));

$proxy->extra = 1;
echo implode(' ', array_column((new ReflectionObject($proxy))->getProperties(), 'name')), "\n";
var_dump((new ReflectionProperty($proxy, 'extra'))->isDynamic());
--EXPECT--
ghost
proxy
bool(true)
bool(true)
id extra
bool(true)
