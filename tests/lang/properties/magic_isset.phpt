--TEST--
isset(), empty() and ?? ask __isset() and __get() in order, whatever becomes of the object meanwhile
--FILE--
<?php
#[AllowDynamicProperties]
class Bag
{
    public $open = 1;
    public $removed = 1;
    private $hidden = "secret";

    public function __construct(private array $values) { unset($this->removed); }
    public function __destruct() { echo "[gone]"; }

    public function __isset($name)
    {
        echo "[isset $name]";
        match ($name) {
            "throws" => throw new Exception("from __isset"),
            "drops" => $GLOBALS["bag"] = $GLOBALS["name"] = null,
            "itself" => print json_encode([isset($this->itself), $this->itself ?? "inner"]),
            default => null,
        };
        return array_key_exists($name, $this->values) ? "yes" : 0;
    }

    public function &__get($name)
    {
        echo "[get $name]";
        if ($name == "fails") {
            throw new Exception("from __get");
        }
        return $this->values[$name];
    }
}

function bag(): Bag
{
    $bag = new Bag(["text" => "a", "zero" => "0", "null" => null, "list" => [1], "hidden" => 2, "removed" => 3,
        "itself" => 4, "fails" => 5, "drops" => 6]);
    $bag->added = 0;
    return $bag;
}

function show(callable $look): void
{
    try {
        echo json_encode($look()), " ";
    } catch (Exception $error) {
        echo $error->getMessage(), " ";
    }
}

$bag = bag();
foreach (["text", "zero", "null", "list", "absent", "open", "hidden", "removed", "itself", "throws", "fails"] as $name) {
    show(fn() => isset($bag->$name));
    show(fn() => empty($bag->$name));
    show(fn() => $bag->$name ?? "default");
    echo "\n";
}
foreach ([1, 2] as $turn) {
    show(fn() => isset(bag()->text) ? "set" : "not set");
    show(fn() => !empty(bag()->zero) ? "filled" : "empty");
    show(fn() => bag()->list[0] ?? "default");
    show(fn() => bag()->fails ?? "default");
    show(fn() => isset(bag()->throws));
    echo "\n";
}
$name = strrev("spord");
var_dump($bag->$name ?? "default");

class OnlyIsset { public function __isset($name) { return true; } }
$object = new OnlyIsset;
echo json_encode([isset($object->any), empty($object->any), $object->any ?? "default"]), "\n";
--EXPECT--
[isset text]true [isset text][get text]false [isset text][get text]"a" 
[isset zero]true [isset zero][get zero]true [isset zero][get zero]"0" 
[isset null]true [isset null][get null]true [isset null][get null]"default" 
[isset list]true [isset list][get list]false [isset list][get list][1] 
[isset absent]false [isset absent]true [isset absent]"default" 
true false 1 
[isset hidden]true [isset hidden][get hidden]false [isset hidden][get hidden]2 
[isset removed]true [isset removed][get removed]false [isset removed][get removed]3 
[isset itself][get itself][false,4]true [isset itself][get itself][false,4][get itself]false [isset itself][get itself][false,4][get itself]4 
[isset throws]from __isset [isset throws]from __isset [isset throws]from __isset 
[isset fails]true [isset fails][get fails]from __get [isset fails][get fails]from __get 
[isset text][gone]"set" [isset zero][get zero][gone]"empty" [isset list][get list][gone]1 [isset fails][get fails][gone]from __get [isset throws][gone]from __isset 
[isset text][gone]"set" [isset zero][get zero][gone]"empty" [isset list][get list][gone]1 [isset fails][get fails][gone]from __get [isset throws][gone]from __isset 
[isset drops][get drops][gone]int(6)
[true,true,"default"]
