--TEST--
The posix functions describe the process and the system's accounts
--FILE--
<?php
var_dump(posix_getpid() === getmypid(), posix_getcwd() === getcwd(), posix_uname()['sysname']);
echo json_encode([array_keys(posix_getpwuid(0)), posix_getpwnam('root')['uid'], array_keys(posix_getgrgid(0))]), "\n";
var_dump(posix_getpwnam('no such user'), posix_access(__FILE__, POSIX_R_OK), posix_access(__FILE__ . '.missing'));
echo posix_strerror(posix_get_last_error()), "\n", implode(',', array_keys(posix_getrlimit())), "\n";
var_dump(posix_isatty(fopen(__FILE__, 'r')));
--EXPECT--
bool(true)
bool(true)
string(5) "Linux"
[["name","passwd","uid","gid","gecos","dir","shell"],0,["name","passwd","members","gid"]]
bool(false)
bool(true)
bool(false)
No such file or directory
soft core,hard core,soft data,hard data,soft stack,hard stack,soft totalmem,hard totalmem,soft rss,hard rss,soft maxproc,hard maxproc,soft memlock,hard memlock,soft cpu,hard cpu,soft filesize,hard filesize,soft openfiles,hard openfiles
bool(false)
