--TEST--
magic methods stand in for missing properties and are not re-entered
--FILE--
<?php
class M { public int $typed; private $hidden = 1;
    function __get($n) { echo "get $n\n"; return $n === 'typed' ? '5' : $this->$n ?? 'none'; }
    function __set($n, $v) { echo "set $n\n"; $this->hidden = $v; }
    function __isset($n) { echo "isset $n\n"; return $n !== 'absent'; }
    function __unset($n) { echo "unset $n\n"; } }
$m = new M;
var_dump($m->hidden, $m->other, isset($m->typed), empty($m->hidden), $m->absent ?? 'default');
$m->hidden += 2; unset($m->other, $m->typed);
var_dump($m->typed, $m->hidden);
--EXPECT--
get hidden
get other
isset other
isset hidden
get hidden
isset absent
int(1)
string(4) "none"
bool(false)
bool(false)
string(7) "default"
get hidden
set hidden
unset other
get typed
get hidden
int(5)
int(3)
