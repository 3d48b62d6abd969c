--TEST--
Attributes are filtered, and checked only when they are instantiated
--FILE--
<?php
#[Attribute(Attribute::TARGET_CLASS)] class Route { function __construct(public $path, public $method = 'GET') {} }
#[Attribute] class Secure extends Route {}
#[Route(self::PATH, method: 'POST'), Secure('/s'), Unknown] class Page { private const PATH = '/p'; #[Route('/m')] function show() {} }
$class = new ReflectionClass('Page');
var_dump(count($class->getAttributes('Route', ReflectionAttribute::IS_INSTANCEOF)), $class->getAttributes('route')[0]->getArguments());
foreach ([...$class->getAttributes(), ...$class->getMethod('show')->getAttributes()] as $attribute)
    try { echo json_encode($attribute->newInstance()), "\n"; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
int(2)
array(2) {
  [0]=>
  string(2) "/p"
  ["method"]=>
  string(4) "POST"
}
{"path":"\/p","method":"POST"}
{"path":"\/s","method":"GET"}
Attribute class "Unknown" not found
Attribute "Route" cannot target method (allowed targets: class)
