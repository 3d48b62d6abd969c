--TEST--
A namespace's own function is called in place of a built-in, with its own way of passing
--FILE--
<?php
namespace Plain {
    function describe(array $parts) {
        $found = preg_match('/(b)/', implode(',', $parts), $groups);
        echo json_encode([$found, $groups, $parts]), is_array($parts) ? ' list' : ' other', "\n";
    }
    describe(['a', 'b']);
    try {
        call_user_func(fn() => throw new \Exception);
    } catch (\Exception $exception) {
        echo $exception->getTrace()[1]['function'], "\n";
    }
}
namespace Own {
    function describe(array $parts, $groups = 'kept') {
        $found = preg_match('/(b)/', implode(',', $parts), $groups);
        echo json_encode([$found, $groups, $parts]), is_array($parts) ? ' list' : ' other', "\n";
    }
    if (true) {
        function implode($glue, &$parts) { $parts[] = 'seen'; return 'own'; }
        function preg_match($pattern, $subject, $groups) { return $groups = $subject; }
        function is_array($value) { return false; }
    }
    describe(['a', 'b']);
}
--EXPECT--
[1,["b","b"],["a","b"]] list
call_user_func
["own","kept",["a","b","seen"]] other
