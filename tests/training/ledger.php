<?php
// Records from a database: sparse ids, numbers as text, plain objects, and callbacks by name.

final class Account
{
    private array $fields = [];

    public function __get(string $name): mixed
    {
        return $this->fields[$name] ?? null;
    }

    public function __set(string $name, mixed $value): void
    {
        $this->fields[$name] = $value;
    }

    public function __isset(string $name): bool
    {
        return isset($this->fields[$name]);
    }

    public static function label(object $entry): string
    {
        return ucwords($entry->payee) . ' ' . number_format($entry->cents);
    }
}

function entries(string $sheet): Generator
{
    foreach (explode("\n", trim($sheet)) as $line) {
        $cells = array_map('trim', explode(';', $line));
        if (!ctype_digit($cells[0]) || strspn($cells[2], '0123456789') != strlen($cells[2])) {
            continue;
        }
        $entry = new stdClass();
        $entry->id = $cells[0];
        $entry->payee = strtr($cells[1], '_-', '  ');
        $entry->cents = $cells[2] + 0;
        $entry->parent = substr($cells[0], 0, -1);
        yield $entry;
    }
}

function largest_first(array $amounts): array
{
    for ($end = count($amounts) - 1; $end > 0; $end--) {
        for ($at = 0; $at < $end; $at++) {
            if ($amounts[$at] < $amounts[$at + 1]) {
                [$amounts[$at], $amounts[$at + 1]] = [$amounts[$at + 1], $amounts[$at]];
            }
        }
    }
    return $amounts;
}

$sheet = '';
for ($row = 1; $row <= 150; $row++) {
    $sheet .= $row * 137 . '; café_du_coin-' . $row % 11 . ' ;' . $row * 7919 % 100000 . "\n";
}
$byId = $children = $interest = $undone = $labels = [];
$account = new Account();
foreach (entries($sheet) as $entry) {
    $byId[(int) $entry->id] = $entry;
    $children[(int) $entry->parent][] = $entry->id;
    $interest[count($interest)] = round(sqrt($entry->cents) * 3 + $entry->cents / 7) - 1;
    $account->balance = ($account->balance ?? 0) + (float) $entry->parent;
    if (isset($entry->note, $account->limit) || $entry->id > 9000) {
        array_push($undone, $entry);
    }
}
while (count($undone) > 40) {
    unset($byId[(int) end($undone)->id]);
    $labels[] = call_user_func(count($undone) % 2 ? 'Account::label' : ['Account', 'label'], array_pop($undone));
}
$owed = 0;
foreach ($byId as $id => $entry) {
    $owed += isset($children[$id]) ? count($children[$id]) : $byId[$id]->cents;
    foreach ($entry as $value) {
        $owed += $value == '0' ? 1 : 0;
    }
}
$ids = array_map('intval', array_column($byId, 'id'));
$large = array_filter($byId, fn (object $entry) => $entry->cents > 50000);
sort($labels);
$receipt = base64_encode(addslashes(htmlspecialchars_decode(htmlspecialchars(json_encode($labels, JSON_UNESCAPED_UNICODE)))));
echo $owed, count($large), substr_count($sheet, "\n"), strlen(strtr($receipt, '+/', '-_')), max($ids),
     min($interest), count(array_flip($ids)), implode(',', largest_first(array_slice($ids, 0, 20))),
     strlen(hex2bin(bin2hex(urldecode(urlencode(stripslashes(base64_decode($receipt))))))), "\n";
