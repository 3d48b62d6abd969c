--TEST--
a ghost initializes on first use, and is put back if that fails
--FILE--
<?php
class Row { public $id; public int $size = 1; function __destruct() { echo "destruct\n"; } }
$class = new ReflectionClass(Row::class); $tries = 0;
$row = $class->newLazyGhost(function (Row $row) use (&$tries) { $row->size = 5; if (!$tries++) throw new Exception('first'); });
$class->getProperty('id')->setRawValueWithoutLazyInitialization($row, 7);
echo $row->id, json_encode((array) $row), "\n";
try { $row->size; } catch (Exception $e) { echo $e->getMessage(), json_encode((array) $row), "\n"; }
var_dump($class->isUninitializedLazyObject($row), $row->size, $class->isUninitializedLazyObject($row));
$class->resetAsLazyGhost($row, fn() => null);
unset($row, $e); echo "end\n";
--EXPECT--
7{"id":7}
first{"id":7}
bool(true)
int(5)
bool(false)
destruct
end
