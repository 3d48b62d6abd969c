<?php
enum Suit: string { case Hearts = 'h'; }
final class Box { function __construct(public private(set) array $items = [Suit::Hearts]) {} }
function walk(iterable $all) { try { yield from $all; } finally { echo "done\n"; } }
foreach (walk((new Box)->items) as $key => $suit) echo match (true) { $key < 1 => "{$suit->value}", default => 0 };
