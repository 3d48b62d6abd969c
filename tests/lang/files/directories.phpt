--TEST--
Relative paths, the umask, links and patterns follow the request's own directory
--FILE--
<?php
$home = tempnam(sys_get_temp_dir(), 'é '); unlink($home); umask(0); mkdir("$home/a/b", 0777, true); chdir($home);
file_put_contents('a/x.txt', ['1', 2]); touch('a/.hidden'); symlink('a/b', 'link'); copy('a/x.txt', 'link/y.log');
printf("%o %o\n", fileperms('a') & 0777, fileperms('a/x.txt') & 0777);
echo json_encode([scandir('a'), glob('{a,link}/*.{txt,log}', GLOB_BRACE), glob('*', GLOB_MARK), file('link/../x.txt')]), "\n";
var_dump(realpath('link/y.log') === getcwd() . '/a/b/y.log', filetype('link'), @rmdir('a'));
$all = new RecursiveIteratorIterator(new RecursiveDirectoryIterator('.', FilesystemIterator::SKIP_DOTS), RecursiveIteratorIterator::CHILD_FIRST);
foreach ($all as $path => $info) { $seen[] = $path; $info->isDir() && !$info->isLink() ? rmdir($path) : unlink($path); }
sort($seen); echo implode(' ', $seen), "\n"; var_dump(rmdir($home));
--EXPECT--
777 666
[[".","..",".hidden","b","x.txt"],["a\/x.txt","link\/y.log"],["a\/","link\/"],["12"]]
bool(true)
string(4) "link"
bool(false)
./a ./a/.hidden ./a/b ./a/b/y.log ./a/x.txt ./link
bool(true)
