--TEST--
A multipart form gives fields, files and error codes
--INI--
upload_max_filesize=10
--POST_RAW--
Content-Type: multipart/form-data; boundary="edge"
--edge
Content-Disposition: form-data; name="a;b[]"

one
--edg
--edge
Content-Disposition: form-data;
 name="f[]"; filename="C:\photos\a \"b\".txt"
Content-Type: text/plain; charset=x

content
--edge
Content-Disposition: form-data; name="f[]"; filename="large"

12345678901
--edge
Content-Disposition: form-data; name="f[]"; filename=""


--edge
Content-Disposition: form-data; name="f[tmp_name]["; filename="forged"

x
--edge--
--FILE--
<?php
$path = $_FILES['f']['tmp_name'][0];
unset($_FILES['f']['tmp_name']);
echo json_encode($_POST), "\n", json_encode($_FILES), "\n";
var_dump(is_uploaded_file($path), move_uploaded_file(__FILE__, 'stolen'), move_uploaded_file($path, 'kept'));
var_dump(is_uploaded_file($path), file_get_contents('kept'));
--EXPECT--
{"a;b":["one\n--edg"]}
{"f":{"name":["a \"b\".txt","large",""],"full_path":["C:\\photos\\a \"b\".txt","large",""],"type":["text\/plain","",""],"error":[0,1,4],"size":[7,0,0]}}
bool(true)
bool(false)
bool(true)
bool(false)
string(7) "content"
