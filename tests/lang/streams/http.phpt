--TEST--
The http wrapper posts, follows a redirection and joins chunks
--FILE--
<?php
$code = '$s = stream_socket_server("tcp://127.0.0.1:0"); echo stream_socket_get_name($s, false), "\n";
foreach (["302 Found\r\nLocation: /next?x\r\n\r\n", "200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n1\r\n!\r\n0\r\n\r\n", "404 No\r\n\r\n"] as $answer) {
    $c = stream_socket_accept($s, 10); echo preg_replace("/Host: .*\n|\r/", "", rtrim(fread($c, 999))), "|\n"; fwrite($c, "HTTP/1.1 $answer"); fclose($c); }';
$server = proc_open([PHP_BINARY, '-n', '-r', $code], [1 => ['pipe', 'w']], $pipes); $host = trim(fgets($pipes[1]));
$post = stream_context_create(['http' => ['method' => 'POST', 'header' => 'Content-Type: text/plain', 'content' => 'body']]);
var_dump(file_get_contents("http://$host/a/b", false, $post), http_get_last_response_headers(), @fopen("http://u:p@$host", 'r'));
echo stream_get_contents($pipes[1]); var_dump(proc_close($server));
--EXPECT--
string(3) "hi!"
array(3) {
  [0]=>
  string(18) "HTTP/1.1 302 Found"
  [1]=>
  string(17) "Location: /next?x"
  [2]=>
  string(15) "HTTP/1.1 200 OK"
}
bool(false)
POST /a/b HTTP/1.1
Connection: close
Content-Length: 4
Content-Type: text/plain

body|
GET /next?x HTTP/1.1
Connection: close|
GET / HTTP/1.1
Authorization: Basic dTpw
Connection: close|
int(0)
