<?php
// A batch job: lines pass through generators, become records, are checked, and are linked into a catalogue.

final class Rejected extends DomainException
{
}

final class Shelf
{
    public static array $trail = [];
    public array $below = [];

    public function __construct(public string $name, public ?Shelf $above = null)
    {
    }

    public function __invoke(string $name): self
    {
        return $this->below[$name] ??= new self($name, $this);
    }

    public function paths(): Generator
    {
        self::$trail[] = $this->name;
        yield implode('/', self::$trail);
        foreach ($this->below as $shelf) {
            yield from $shelf->paths();
        }
        array_pop(self::$trail);
    }
}

function lines(int $count): Generator
{
    $places = ['attic/north', 'attic/south', 'cellar', 'shed/left/top', 'shed/right'];
    for ($line = 1; $line <= $count; $line++) {
        $weight = $line % 11 ? $line * 0.75 : 'heavy';
        yield $line => sprintf('%04d; Crate %s; %s; %s', $line * 37 % 150, dechex($line), $places[$line % 5], $weight);
    }
}

function records(iterable $lines): Generator
{
    foreach ($lines as $line => $text) {
        if (preg_match('/^(?<code>\d+); (?<label>[^;]*); (?<place>\S+); (\S+)$/', $text, $fields)) {
            $record = new stdClass();
            $record->code = (int) $fields['code'];
            $record->label = $fields['label'];
            $record->place = explode('/', $fields['place']);
            if (is_numeric($fields[4])) {
                $record->weight = (float) $fields[4];
            }
            yield $line => $record;
        }
    }
}

function journal(): Generator
{
    for ($length = 0;;) {
        $length += strlen(yield $length);
    }
}

function initials(string $label): string
{
    $initials = '';
    for ($at = 0; isset($label[$at]); $at++) {
        if (($label[$at] >= 'A' && $label[$at] <= 'Z') || ('0' <= $label[$at] && $label[$at] <= '9')) {
            $initials .= $label[$at];
        }
    }
    return $initials;
}

function admit(stdClass $record, array &$known): array
{
    if (isset($known[$record->code]) || !isset($record->weight)) {
        throw new Rejected("no room for {$record->label}");
    }
    $known[$record->code] = true;
    return ['mark' => initials($record->label), 'weight' => $record->weight, 'fragile' => $record->code % 3 === 0];
}

function import(int $count): string
{
    $house = new Shelf('house');
    $journal = journal();
    $known = $crates = [];
    $turns = 0;
    foreach (records(lines($count)) as $line => $record) {
        try {
            $crates[] = admit($record, $known) + ['line' => $line];
            array_reduce($record->place, fn(Shelf $shelf, string $name) => $shelf($name), $house);
        } catch (Rejected $reason) {
            $journal->send($reason->getMessage());
        } finally {
            $turns++;
        }
    }
    $sturdy = array_filter($crates, fn($crate) => empty($crate['fragile']));
    $weights = array_map(fn($crate) => $crate['weight'], $sturdy, array_keys($sturdy));
    $done = array_fill(0, $count, null);
    foreach (array_keys($weights) as $index) {
        $done[$index] = isset($done[$index]) ? null : $weights[$index];
    }
    return implode(' ', [$turns, max(...$weights), $journal->current(), count(array_filter($done)), ...$house->paths()]);
}

echo import(160), ' ', gc_collect_cycles(), "\n";
