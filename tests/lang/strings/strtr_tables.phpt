--TEST--
strtr() keeps many constant tables apart, and follows one that changes
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message] "; });
$tables = [];
foreach (range("a", "l") as $letter) {
    $pairs = array_map(fn($number) => "'$letter$number' => '<$number>'", range(0, 9));
    $tables[] = eval("return [" . implode(",", $pairs) . ($letter == "c" ? ", '' => 'never'" : "") . "];");
}
for ($turn = 0; $turn < 2; $turn++) {
    foreach ($tables as $table)
        echo strtr("a1c2l3", $table), " ";
    echo "\n";
}
$table["zz"] = "!";
unset($table["l3"]);
echo strtr("l2l3zz", $table), " ", strtr("l2l3zz", $tables[11]), " ", strtr("a12", [12 => "x", "a" => "y"]), " ";
echo strtr("a12", []), " ", strtr("a12", ["p", "q"]), " ", strtr("a12", ["" => "x"]), "\n";
--EXPECT--
<1>c2l3 a1c2l3 [strtr(): Ignoring replacement of empty string] a1<2>l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2<3> 
<1>c2l3 a1c2l3 [strtr(): Ignoring replacement of empty string] a1<2>l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2l3 a1c2<3> 
<2>l3! <2><3>zz yx a12 aq2 [strtr(): Ignoring replacement of empty string] a12
