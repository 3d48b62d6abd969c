<?php
// usage: scaling.php JOB SIZE. Prints the CPU seconds and the bytes that a job of that size takes.
$size = (int) $argv[2];
$jobs = [
    'source' => fn() => eval(implode('', array_map(fn($n) => "function f$n(\$a) { return \$a['k'] . $n; }", range(1, $size / 20)))),
    'array' => function () use ($size) {
        for ($n = 0; $n < $size; $n++) {
            $array["key $n"] = $n;
        }
    },
    'appending' => function () use ($size) {
        for ($n = 0, $text = ''; $n < 4 * $size; $n++) {
            $text .= "line $n\n";
        }
    },
    'form' => fn() => parse_str(implode('&', array_map(fn($n) => "field[$n][name]=a+b%21", range(1, $size / 4))), $fields),
    'json' => fn() => json_decode('[' . str_repeat('{"id":1,"name":"é"},', $size / 2) . '0]', true),
    'results' => fn() => new PDO('sqlite::memory:')
        ->query("WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < $size / 4) SELECT n, 'row' FROM t")
        ->fetchAll(),
    'cycles' => function () use ($size) {
        for ($n = 0; $n < $size; $n++) {
            $node = new stdClass;
            $node->self = $node;
        }
    },
];
$seconds = function () {
    $usage = getrusage();
    return $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'] + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
};
$start = $seconds();
$jobs[$argv[1]]();
echo $seconds() - $start, ' ', memory_get_peak_usage();
