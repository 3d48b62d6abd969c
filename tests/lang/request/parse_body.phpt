--TEST--
request_parse_body() reads a form of any method, within limits of the script's choice
--ENV--
REQUEST_METHOD=PUT
--POST_RAW--
Content-Type: multipart/form-data; boundary=edge
--edge
Content-Disposition: form-data; name="a[]"

1
--edge
Content-Disposition: form-data; name="f"; filename="f.txt"

12345
--edge--
--FILE--
<?php
foreach ([['post_max_size' => 4], ['colour' => 1], [1], ['post_max_size' => []], ['upload_max_filesize' => '4']] as $options) {
    try {
        echo json_encode(request_parse_body($options)), "\n";
    } catch (RequestParseBodyException | ValueError $failure) {
        echo $failure::class, ': ', $failure->getMessage(), "\n";
    }
}
echo json_encode($_POST), "\n";
--EXPECT--
RequestParseBodyException: POST Content-Length of 134 bytes exceeds the limit of 4 bytes
ValueError: Invalid key "colour" in $options argument
ValueError: Invalid integer key in $options argument
ValueError: Invalid array value in $options argument
[{"a":["1"]},{"f":{"name":"f.txt","full_path":"f.txt","type":"","tmp_name":"","error":1,"size":0}}]
[]
