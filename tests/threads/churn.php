<?php
// One request of many at once. It loads a few of more files than the cache holds, replaces some of them meanwhile, and
// calls into each library that has state of its own. It throws if any result is wrong.
function expect($wanted, $found) {
    if ($wanted !== $found) throw new Exception('Expected ' . json_encode($wanted) . ', found ' . json_encode($found));
}

function load(string $path, string $source) {
    if (!is_file($path) || random_int(0, 20) === 0) {
        file_put_contents($draft = bin2hex(random_bytes(8)), "<?php $source // " . random_int(0, 9));
        rename($draft, $path);
    }
    return require "./$path";
}

$parent = random_int(0, 3);
load("base$parent.php", "
    interface Named { const KIND = 'kind$parent'; }
    trait Counts { static \$count = 0; function count() { static \$calls = 0; return ++\$calls + ++self::\$count; } }
    abstract class Base implements Named { use Counts; public \$p$parent = [$parent, 'k' => 'v']; }
    enum Size: int { case Small = $parent; }");

foreach (array_rand(range(0, 150), 4) as $page) {
    $padding = str_repeat("$page ", 300);
    $methods = implode(array_map(fn($n) => "function m{$page}_$n() { return '$n $padding'; }", range(0, 9)));
    $make = load("page$page.php", "final class Page$page extends Base { $methods } return fn() => yield new Page$page;");
    $object = $make()->current();
    expect("7 $padding", $object->{"m{$page}_7"}());
    expect([[$parent, 'k' => 'v'], "kind$parent"], [$object->{"p$parent"}, $object::KIND]);
    expect(true, $object->count() > 0 && unserialize(serialize([$object, Size::Small])) == [$object, Size::from($parent)]);
    expect(11, count((new ReflectionClass($object))->getMethods()));
    expect($page, eval("return $page;"));
}

$paths = implode(', ', array_fill(0, 20, "[__DIR__ . '/$parent']"));
expect(getcwd() . "/$parent", load("paths$parent.php", "return [$paths];")[19][0]);

set_time_limit(random_int(100, 200));
setlocale(LC_ALL, 'C.UTF-8');
date_default_timezone_set('Europe/Paris');
expect('2024-07-01T02:00:00+02:00', date('c', strtotime('1 July 2024 UTC')));
expect("<$page>", preg_replace("/a{1,1$page}(\d+)/u", '<$1>', "a$page"));
foreach (array_rand(range(0, 9999), 50) as $number) expect(1, preg_match("/^n$number;/", "n$number;"));
expect(['É', "\xe9", '&eacute;', true], [mb_strtoupper('é'), iconv('UTF-8', 'latin1', 'é'), htmlentities('é'), mb_ereg('é+', 'éé')]);
expect([48, 64], [strlen(hash('tiger192,3', $padding)), strlen(hash('sha256', $padding))]);
expect($padding, gzinflate(gzdeflate($padding)));
expect("$page", (string) simplexml_load_string("<a><b>$page</b></a>")->b);
expect([0.1, 'a' => $page], json_decode(json_encode([0.1, 'a' => $page]), true));
expect(['host' => 'a', 'path' => '/b'], parse_url('//a/b'));
