--TEST--
An object outlives a call of its method, even where its variable is changed
--FILE--
<?php
class Subject {
    function run($step = null) { if ($step instanceof Closure) $step(); echo "running\n"; }
    function clear(&$variable) { $variable = null; echo "running\n"; }
    function numbers() { yield 1; echo "running\n"; }
    function __destruct() { echo "destructed\n"; }
}
function by_argument() { $subject = new Subject; $subject->run($subject = null); }
function by_reference() { $subject = new Subject; $subject->clear($subject); }
function by_capture() { $subject = new Subject; $clear = function () use (&$subject) { $subject = null; }; $subject->run($clear); }
function by_name() { $subject = new Subject; $subject->run(extract(['subject' => 1])); }
function by_generator() { $subject = new Subject; $numbers = $subject->numbers(); $subject = null; foreach ($numbers as $_); }
foreach (['by_argument', 'by_reference', 'by_capture', 'by_name', 'by_generator'] as $case) {
    echo "$case\n";
    $case();
    $case();
}
for ($turn = 0; $turn < 2; $turn++) {
    $global = new Subject;
    $clear = function () { $GLOBALS['global'] = null; };
    $global->run($clear);
}
--EXPECT--
by_argument
running
destructed
running
destructed
by_reference
running
destructed
running
destructed
by_capture
running
destructed
running
destructed
by_name
running
destructed
running
destructed
by_generator
running
destructed
running
destructed
running
destructed
running
destructed
