--TEST--
Reading $http_response_header is deprecated, unless the function has set it
--FILE--
<?php namespace Client;
function reads() { return count($http_response_header); }
function takes($http_response_header) { return $http_response_header; }
function tests() { return isset($http_response_header); }
function owns() { $http_response_header = []; return $http_response_header; }
--EXPECTF--
Deprecated: The predefined locally scoped $http_response_header variable is deprecated, call http_get_last_response_headers() instead in %s on line 2
