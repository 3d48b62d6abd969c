--TEST--
A class finds its own properties whatever its descendants, traits and callers do to them
--FILE--
<?php
trait Tagged { public $tag = 'tag'; }
class Base {
    use Tagged;
    static $shared = 'static';
    private $secret = 'base';
    protected int $count = 0;
    public $list = [];
    public ?Base $next = null;
    function __construct(public readonly float $weight = 1) {}
    function work() {
        $this->count += 2;
        $this->list[] = $this->secret . $this->count++;
        $this->next = $this->next ? null : new Base;
        return json_encode([$this->list, $this->tag, $this->late, $this->weight, isset($this->next), empty($this->list)]);
    }
    function set($count) { $this->count = $count; return $this->count ?? 'unset'; }
    function reweigh() { $this->weight = 2.0; }
    function forget() { unset($this->secret); return $this->secret; }
    function alias() { $alias = &$this->count; $alias = 7; return $this->count; }
    function reader() { return fn() => $this->secret; }
    function __get($name) { return "magic $name"; }
    public $late = 'late';
}
class Shadowing extends Base { public $secret = 'child'; public int $count = 10; }
class Hooked extends Base { protected int $count = 0 { get => $this->count + 100; set => $value % 50; } }
class Stranger { public $first = 1, $second = 2, $secret = 'stranger'; }

$ghost = new ReflectionClass(Base::class)->newLazyGhost(fn($ghost) => $ghost->__construct(3));
$proxy = new ReflectionClass(Base::class)->newLazyProxy(fn() => new Base(4));
foreach ([new Base, new Shadowing, new Hooked, $ghost, $proxy] as $object) {
    echo $object->work(), "\n", $object->work(), "\n", var_export($object->set('5'), true), "\n";
    foreach ([fn() => $object->set('five'), $object->reweigh(...), $object->alias(...), $object->forget(...)] as $step) {
        try { echo $step(), "\n"; } catch (Error $error) { echo strtok($error->getMessage(), ","), "\n"; }
    }
}
echo new Base()->reader()->call(new Stranger), "\n";
--EXPECT--
[["base2"],"tag","late",1,true,false]
[["base2","base5"],"tag","late",1,false,false]
5
Cannot assign string to property Base::$count of type int
Cannot modify readonly property Base::$weight
7
magic secret
[["base12"],"tag","late",1,true,false]
[["base12","base15"],"tag","late",1,false,false]
5
Cannot assign string to property Shadowing::$count of type int
Cannot modify readonly property Base::$weight
7
magic secret
[["base102"],"tag","late",1,true,false]
[["base102","base105"],"tag","late",1,false,false]
105
Hooked::$count::set(): Argument #1 ($value) must be of type int
Cannot modify readonly property Base::$weight
Indirect modification of Hooked::$count is not allowed
magic secret
[["base2"],"tag","late",3,true,false]
[["base2","base5"],"tag","late",3,false,false]
5
Cannot assign string to property Base::$count of type int
Cannot modify readonly property Base::$weight
7
magic secret
[["base2"],"tag","late",4,true,false]
[["base2","base5"],"tag","late",4,false,false]
5
Cannot assign string to property Base::$count of type int
Cannot modify readonly property Base::$weight
7
magic secret
stranger
