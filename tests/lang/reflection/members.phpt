--TEST--
Private members can be read, written and called, and hooks bypassed
--FILE--
<?php
class Vault { private static int $count = 1; private $secret = 's'; public int $doubled = 1 { get => $this->doubled * 2; set => $value + 1; }
    private function open($key) { return "$key$this->secret"; } }
$vault = new Vault;
$class = new ReflectionClass($vault);
$class->getProperty('secret')->setValue($vault, 't');
$class->setStaticPropertyValue('count', '5');
$doubled = $class->getProperty('doubled');
$doubled->setRawValue($vault, 4);
var_dump($class->getMethod('open')->invoke($vault, 'k'), $class->getStaticProperties(), $doubled->getValue($vault), $doubled->getRawValue($vault));
foreach ([fn() => $class->getMethod('gone'), fn() => $class->getMethod('open')->invoke(new stdClass), fn() => $class->newInstance(1),
          fn() => $class->name = 'x', fn() => clone $class,
          fn() => (new ReflectionClass('ReflectionClass'))->newInstanceWithoutConstructor()->getName()] as $attempt)
    try { $attempt(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
--EXPECT--
string(2) "kt"
array(1) {
  ["count"]=>
  int(5)
}
int(8)
int(4)
ReflectionException: Method Vault::gone() does not exist
ReflectionException: Given object is not an instance of the class this method was declared in
ReflectionException: Class Vault does not have a constructor, so you cannot pass any constructor arguments
ReflectionException: Cannot set read-only property ReflectionClass::$name
Error: Trying to clone an uncloneable object of class ReflectionClass
Error: Internal error: Failed to retrieve the reflection object
