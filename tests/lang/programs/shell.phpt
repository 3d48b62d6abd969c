--TEST--
Programs get the request's directory, environment and umask
--FILE--
<?php
chdir('/usr'); putenv('MARK=a b'); umask(027);
var_dump(exec('pwd; umask; echo "$MARK  "; exit 3', $lines, $status), $lines, $status, shell_exec('true'));
system('echo ' . escapeshellarg("it's \$HOME")); echo escapeshellcmd('a;b "c" \'d'), "\n";
$process = proc_open('cat; echo $X >&2', [['pipe', 'r'], ['pipe', 'w'], ['redirect', 1]], $pipes, '/', ['X' => 'y']);
fwrite($pipes[0], 'in '); fclose($pipes[0]); echo stream_get_contents($pipes[1]); var_dump(proc_close($process));
--EXPECT--
string(3) "a b"
array(3) {
  [0]=>
  string(4) "/usr"
  [1]=>
  string(4) "0027"
  [2]=>
  string(3) "a b"
}
int(3)
NULL
it's $HOME
a\;b "c" \'d
in y
int(0)
