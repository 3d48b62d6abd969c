--TEST--
get_browser() picks the most specific pattern and inherits from its parents
--INI--
browscap={PWD}/browscap.ini
--FILE--
<?php
foreach (['abc', 'axxc', 'axxcd', 'zz', 'x.(+)\~$^|', 'exact', 'EXACQ'] as $agent) echo json_encode(get_browser($agent)), "\n";
var_dump(get_browser('abd', true)['browser'], get_browser());
--EXPECTF--
{"browser_name_regex":"~^a.*c$~","browser_name_pattern":"A*c","parent":"base","browser":"one","x":"1","y":"2"}
{"browser_name_regex":"~^a.*c$~","browser_name_pattern":"A*c","parent":"base","browser":"one","x":"1","y":"2"}
{"browser_name_regex":"~^a.*c.*$~","browser_name_pattern":"A*c*","browser":"two"}
{"browser_name_regex":"~^.*$~","browser_name_pattern":"*","browser":"Def","a":"1","b":"","c":"","d":"1","e":"PHP_VERSION"}
{"browser_name_regex":"~^x\\.\\(\\+\\)\\\\\\~$^|$~","browser_name_pattern":"x.(+)\\~$^|","browser":"sp"}
{"browser_name_regex":"~^exact$~","browser_name_pattern":"Exact","browser":"ex"}
{"browser_name_regex":"~^exac.$~","browser_name_pattern":"exac?","browser":"q"}

Warning: get_browser(): HTTP_USER_AGENT variable is not set, cannot determine user agent name in %s on line 3
string(5) "three"
bool(false)
