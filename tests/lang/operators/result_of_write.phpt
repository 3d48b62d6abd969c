--TEST--
An assignment to an element or a property gives its value to the expression around it
--FILE--
<?php
class Counter
{
    public $count = 0;
    public static $total = 0;
    public function next() { return [$this->count++, ++$this->count, self::$total++, $this->count = 7]; }
}

for ($turn = 0; $turn < 2; $turn++) {
    $list = [];
    $record = new stdClass;
    $text = str_repeat("x", $turn + 2);
    echo json_encode([
        $list["a"] = 1, $list["a"] = $text, $list["a"] = 2, $list["b"] ??= $text, $list[] = 3,
        $record->a = $text, $record->a = 1, $record->a = $text, $record->b ??= 5, $record->b++,
        (new Counter)->next(), $list, $record,
    ]), "\n";
}

// Long functions get checks of the time limit between their instructions.
foreach (["", '$sum++;', '$sum++; $sum++;'] as $shift) {
    $sum = 0;
    eval($shift . str_repeat('$sum += $list[0] = 2;', 400));
    echo $sum, "\n";
}
--EXPECT--
[1,"xx",2,"xx",3,"xx",1,"xx",5,5,[0,2,0,7],{"a":2,"b":"xx","0":3},{"a":"xx","b":6}]
[1,"xxx",2,"xxx",3,"xxx",1,"xxx",5,5,[0,2,1,7],{"a":2,"b":"xxx","0":3},{"a":"xxx","b":6}]
800
801
802
