--TEST--
A file that names no variable still leads to its includer's
--FILE--
<?php
$files = [
    'outer' => 'return include __DIR__ . "/middle.inc";',
    'middle' => 'extract(["added" => "by name"]); return include __DIR__ . "/inner.inc";',
    'inner' => '$own++; return $added;',
    'listing' => 'return eval("return array_keys(get_defined_vars());");',
    'throwing' => 'throw new Exception(${"ow" . strtolower("N")});',
];
foreach ($files as $name => $code) {
    file_put_contents(__DIR__ . "/$name.inc", "<?php $code");
}

function includer()
{
    $own = 1;
    echo include __DIR__ . '/outer.inc', " $own\n";
    echo implode(' ', include __DIR__ . '/listing.inc'), "\n";
    try {
        include __DIR__ . '/throwing.inc';
    } catch (Exception $error) {
        echo $error->getMessage(), "\n";
    }
}
includer();
$own = 10;
echo include __DIR__ . '/outer.inc', " $own $added\n";
--EXPECT--
by name 2
own added
2
by name 11 by name
