--TEST--
A folder that is_dir() has seen serves realpath() only until the script changes it
--FILE--
<?php
$root = realpath(__DIR__) . "/folders";
mkdir("$root/first", recursive: true) or exit;
mkdir("$root/second");
touch("$root/first/file");
touch("$root/second/file");
symlink("second", "$root/link");

function look(string $folder): void
{
    global $root;
    realpath("$root/second/file");
    echo json_encode([is_dir("$root/$folder"), str_replace($root, "", realpath("$root/$folder/file"))]), "\n";
}

array_map(look(...), ["first", "link", "link/", "link/.", "link/../first", "absent"]);
rename("$root/first", "$root/moved");
symlink("second", "$root/first");
look("first");
look("moved");
--EXPECT--
[true,"\/first\/file"]
[true,"\/second\/file"]
[true,"\/second\/file"]
[true,"\/second\/file"]
[true,"\/first\/file"]
[false,""]
[true,"\/second\/file"]
[true,"\/moved\/file"]
