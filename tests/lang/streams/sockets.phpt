--TEST--
Sockets connect, time out and are selected
--FILE--
<?php
$server = stream_socket_server('tcp://127.0.0.1:0'); $client = stream_socket_client(stream_socket_get_name($server, false));
$peer = stream_socket_accept($server); fwrite($client, "a\nb\n");
$read = ['peer' => $peer, 'client' => $client]; $none = null;
var_dump(stream_select($read, $none, $none, 5), array_keys($read), fgets($peer));
stream_set_timeout($client, 0, 1000); var_dump(fgets($client), stream_get_meta_data($client)['timed_out']);
fclose($client); var_dump(stream_get_contents($peer), feof($peer));
--EXPECT--
int(1)
array(1) {
  [0]=>
  string(4) "peer"
}
string(2) "a
"
bool(false)
bool(true)
string(2) "b
"
bool(true)
