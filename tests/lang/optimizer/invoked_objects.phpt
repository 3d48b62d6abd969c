--TEST--
An object that is called lives as long as the call, wherever it came from
--FILE--
<?php
class Job {
    function __invoke(?Closure $during = null) { $during && $during(); echo "ran\n"; }
    function __destruct() { echo "gone\n"; }
}
function run() {
    (new Job)();
    $job = new Job;
    $job();
    $job(function () use (&$job) { $job = null; });
    call_user_func(new Job);
    foreach ([new stdClass, 1, null] as $other)
        try { $other(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
run();
--EXPECT--
ran
gone
ran
ran
gone
ran
gone
Object of type stdClass is not callable
Value of type int is not callable
Value of type null is not callable
