--TEST--
A get hook or __get() may throw, recurse, or drop its own object
--FILE--
<?php
class Record {
    private $hidden = 'private';
    public static $shared = 1;
    function __get($name) {
        global $record;
        return match ($name) {
            'fail' => throw new Exception("no $name"),
            'again' => @$this->again ?? 'guarded',
            'drop' => [$record = null, 'dropped'][1],
            default => "magic $name",
        };
    }
    function __destruct() { echo "gone\n"; }
}
class Hooked {
    public int $count = 1 { get => 10 * $this->count; }
    public int $unset { get => $this->unset; }
    public string $label { get => "count $this->count"; }
    public array $list = [1] { &get => $this->list; }
}
function read($object, $name) { $copy = $object->$name; return $copy; }
$record = new Record;
echo $record->hidden, ', ', $record->shared, ', ', read($record, 'other'), ', ', $record->again, "\n";
echo (new Record)->temporary, "\n";
try { echo (new Record)->fail; } catch (Exception $e) { echo $e->getMessage(), "\n"; }
unset($e);
echo $record->drop, "\n";
$hooked = new Hooked;
$list = $hooked->list;
$list[] = 2;
echo $hooked->label, ', ', read($hooked, 'count'), ', ', count($hooked->list), "\n";
try { echo $hooked->unset; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
magic hidden, magic shared, magic other, guarded
gone
magic temporary
gone
no fail
gone
dropped
count 10, 10, 1
Typed property Hooked::$unset must not be accessed before initialization
