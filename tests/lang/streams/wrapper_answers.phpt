--TEST--
What is asked of a script's wrapper, and what its answers mean
--FILE--
<?php
class Scripted {
    public static $answers;
    public $context;
    function __call($name, $arguments) {
        if (in_array($name, ['stream_lock', 'stream_seek', 'stream_flush'])) echo $name, json_encode($arguments), "\n";
        return array_key_exists($name, self::$answers) ? self::$answers[$name] : true;
    }
}
stream_wrapper_register('scripted', Scripted::class);
function open(array $answers) { Scripted::$answers = $answers; return fopen('scripted://', 'r+'); }
var_dump(feof(open(['stream_eof' => 0])));
var_dump(fread(open(['stream_eof' => 0, 'stream_read' => 'a']), 1));
var_dump(stream_supports_lock(open([])), stream_supports_lock(open(['stream_lock' => false])));
var_dump(flock(open(['stream_lock' => 1]), LOCK_EX));
var_dump(fseek(open([]), -1));
var_dump(fwrite(open(['stream_write' => false]), 'a'));
echo stream_get_meta_data(opendir('scripted://'))['mode'], "\n";
Scripted::$answers = ['stream_read' => "endless\n", 'stream_stat' => ['size' => 11]];
include 'scripted://';
--EXPECTF--
Warning: feof(): Scripted::stream_eof value must be of type bool, int given in %s on line %d
bool(true)
string(1) "a"
stream_lock[0]
stream_lock[0]
bool(true)
bool(false)
stream_lock[2]
bool(false)
int(-1)
stream_flush[]
bool(false)
r
endless
end
