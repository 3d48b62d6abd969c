--TEST--
What file_exists() saw of a file serves include and realpath() only until something changes it
--FILE--
<?php
$root = __DIR__ . "/files";
mkdir($root) or exit;
foreach (["written", "opened", "removed", "replaced", "foreign", "target"] as $name) {
    file_put_contents("$root/$name", "<?php return 'old $name';");
}
symlink("target", "$root/link");
symlink("absent", "$root/dangling");
$opened = fopen("$root/opened", "r+");
sleep(4); // Until then a file is too new to be known by its status.

function watch(string $path, callable $change): void
{
    $before = @include $path;
    $exists = file_exists($path);
    $change();
    echo json_encode([$before, $exists, @include $path, basename(realpath($path))]), "\n";
}

watch("$root/written", fn() => file_put_contents("$root/written", "<?php return 'new written';"));
watch("$root/opened", fn() => fwrite($opened, "<?php return 'new"));
watch("$root/removed", fn() => unlink("$root/removed"));
watch("$root/replaced", fn() => unlink("$root/replaced") && symlink("target", "$root/replaced"));
watch("$root/foreign", fn() => exec("echo '<?php return 1;' > $root/foreign"));
foreach (["link", "dangling", "target", "target/"] as $name) {
    echo json_encode([file_exists("$root/$name"), is_file("$root/$name"), basename(realpath("$root/$name"))]), "\n";
}
--EXPECT--
["old written",true,"new written","written"]
["old opened",true,"new opened","opened"]
["old removed",true,false,""]
["old replaced",true,"old target","target"]
["old foreign",true,1,"foreign"]
[true,true,"target"]
[false,false,""]
[true,true,"target"]
[false,false,""]
