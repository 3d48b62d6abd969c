--TEST--
A script's wrapper serves reads, includes and stat, and cannot close its own stream
--FILE--
<?php
class Texts {
    public $context; private $text; static $stream;
    function stream_open($path) { $this->text = substr($path, 7); return $this->text !== 'none'; }
    function stream_read($size) { if (self::$stream) var_dump(@fclose(self::$stream)); [$text, $this->text] = [$this->text, '']; return $text; }
    function stream_eof() { return $this->text === ''; }
    function stream_stat() { return []; }
    function stream_set_option() { return false; }
    function url_stat($path) { return ['size' => strlen($path), 'mode' => 0100644]; }
}
stream_wrapper_register('text', 'Texts');
var_dump(include 'text://<?php return 7;', filesize('text://abc'), is_file('text://abc'), @fopen('text://none', 'r'));
Texts::$stream = fopen('text://abc', 'r'); var_dump(fread(Texts::$stream, 9));
--EXPECT--
int(7)
int(10)
bool(true)
bool(false)
bool(false)
string(3) "abc"
