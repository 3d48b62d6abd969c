--TEST--
The parent's attributes are among the properties of children() only in dumps and as a truth value
--FILE--
<?php
foreach (['<r a="1"><b>x</b></r>', '<r a="1"/>', '<r/>'] as $text) {
    $children = simplexml_load_string($text)->children();
    echo json_encode([$children, (array) $children, (bool) $children]), "\n";
}
print_r(simplexml_load_string('<r a="1"><b>x</b></r>')->children());
--EXPECT--
[{"b":"x"},{"b":"x"},true]
[{},[],true]
[{},[],false]
SimpleXMLElement Object
(
    [@attributes] => Array
        (
            [a] => 1
        )

    [b] => x
)
