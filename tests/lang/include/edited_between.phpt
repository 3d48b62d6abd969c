--TEST--
A file that is included again and again is looked for anew once it, the folder or include_path changes
--FILE--
<?php
$root = __DIR__ . "/files";
$names = ["written", "opened", "renamed", "removed", "foreign", "awaited", "one/part", "two/part", "two/beside"];
mkdir("$root/one", recursive: true) or exit;
mkdir("$root/two");
foreach ($names as $name) {
    file_put_contents("$root/$name", "<?php return 'old $name';");
}
file_put_contents("$root/two/beside", '<?php return include "part";');
$opened = fopen("$root/opened", "r+");
sleep(4); // Until then a file is too new to be known by its status.

function watch(string $subject, callable $change): void
{
    for ($turn = 0; $turn < 5; $turn++) {
        $before = include $subject;
    }
    $change();
    echo $before, " -> ", var_export(@include $subject, true), "\n";
}

watch("$root/written", function () use ($root) {
    $time = filemtime("$root/written");
    file_put_contents("$root/written", "<?php return 'new written';");
    touch("$root/written", $time);
});
watch("$root/opened", fn() => fwrite($opened, "<?php return 'new"));
watch("$root/renamed", fn() => rename("$root/written", "$root/renamed"));
watch("$root/removed", fn() => unlink("$root/removed"));
watch("$root/foreign", fn() => exec("echo '<?php return 1;' > $root/foreign"));

$writer = popen("sleep 0.2; echo '<?php return 2;' > $root/new; mv $root/new $root/awaited", "r");
while ((include "$root/awaited") !== 2);
pclose($writer);

chdir("$root/one");
watch("./part", fn() => chdir("$root/two"));
set_include_path("$root/one");
watch("part", fn() => set_include_path("$root/two"));
chdir("/");
set_include_path("/nowhere");
watch("$root/two/beside", fn() => var_dump(@include "part"));
watch("$root/one/part", fn() => ini_set("open_basedir", "$root/two"));
--EXPECT--
old written -> 'new written'
old opened -> 'new opened'
old renamed -> 'new written'
old removed -> false
old foreign -> 1
old one/part -> 'old two/part'
old one/part -> 'old two/part'
bool(false)
old two/part -> 'old two/part'
old one/part -> false
