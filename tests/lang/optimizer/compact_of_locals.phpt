--TEST--
compact() of named locals gives what the call would, and warns of one that is not set
--FILE--
<?php
namespace Shop {
    function row($id, $name = null)
    {
        $alias = &$id;
        if ($id > 1)
            $late = [$id];
        $row = compact("name", "id", "late", "id");
        $alias++;
        return [$row, compact(["id", "name"]), compact("row", ["alias"]), array_keys(get_defined_vars())];
    }
    set_error_handler(function ($level, $message, $file, $line) { echo "$message on line $line\n"; });
    echo json_encode(row(1)), "\n", json_encode(row(2, "two")), "\n";

    class Item
    {
        public function listed($size) { extract(["colour" => "red"]); return compact("this", "size", "colour"); }
    }
    echo json_encode((new Item)->listed(3)), "\n";
    $top = 1;
    echo json_encode(compact("top")), json_encode((fn() => compact("top"))()), "\n";
}
namespace Own {
    function compact($name) { return "own $name"; }
    $top = 1;
    echo compact("top"), "\n";
}
--EXPECT--
compact(): Undefined variable $late on line 8
[{"name":null,"id":1},{"id":2,"name":null},{"row":{"name":null,"id":1},"alias":2},["id","name","alias","row"]]
[{"name":"two","id":2,"late":[2]},{"id":3,"name":"two"},{"row":{"name":"two","id":2,"late":[2]},"alias":3},["id","name","alias","late","row"]]
{"this":{},"size":3,"colour":"red"}
{"top":1}compact(): Undefined variable $top on line 21
[]
own top
