<?php
// Typed, namespaced code that scans, builds trees, iterates and throws.

declare(strict_types=1);

namespace Training;

enum Kind: string
{
    case Number = 'number';
    case Name = 'name';
    case Sign = 'sign';
}

final class Token
{
    public function __construct(public readonly Kind $kind, public readonly string $text, public readonly int $offset) {}
}

interface Node
{
    public function value(Scope $scope): int|float;
}

abstract class Branch implements Node, \IteratorAggregate, \Countable
{
    public ?Node $parent = null;

    public function __construct(protected array $children)
    {
        foreach ($children as $child) {
            if ($child instanceof self) {
                $child->parent = $this;
            }
        }
    }

    public function getIterator(): \Generator { yield from $this->children; }
    public function count(): int { return count($this->children); }
}

final class Sum extends Branch
{
    public function value(Scope $scope): int|float
    {
        return array_reduce(iterator_to_array($this), fn($total, Node $node) => $total + $node->value($scope), 0);
    }
}

final class Leaf implements Node
{
    public function __construct(private Token $token) {}
    public function __toString(): string { return $this->token->kind->value . ':' . $this->token->text; }

    public function value(Scope $scope): int|float
    {
        return match ($this->token->kind) {
            Kind::Number => round((float) $this->token->text * 1.5, 2),
            default => $scope[$this->token->text] ?? $scope->guess($this->token->text),
        };
    }
}

final class Scope implements \ArrayAccess
{
    private array $values = [];

    public function offsetExists(mixed $name): bool { return isset($this->values[$name]); }
    public function offsetGet(mixed $name): mixed { return $this->values[$name]; }
    public function offsetSet(mixed $name, mixed $value): void { $this->values[$name] = $value; }
    public function offsetUnset(mixed $name): void { unset($this->values[$name]); }
    public function __call(string $method, array $arguments) { throw new \OutOfBoundsException("$method: $arguments[0]"); }
}

function scan(string $text): \Generator
{
    for ($at = 0; $at < strlen($text); $at += strlen($token->text)) {
        $at += strspn($text, " \n", $at);
        if (ctype_digit($text[$at])) {
            yield $token = new Token(Kind::Number, substr($text, $at, strspn($text, '0123456789.', $at)), $at);
        } elseif (preg_match('/\G[a-z_]\w*/', $text, $match, 0, $at)) {
            yield $token = new Token(kind: Kind::Name, text: $match[0], offset: $at);
        } else {
            yield $token = new Token(Kind::from('sign'), $text[$at], $at);
        }
    }
}

function parse(array &$tokens): Node
{
    $children = [];
    while (($token = array_shift($tokens)) && $token->text !== ')') {
        $children[] = $token->text === '(' ? parse($tokens) : new Leaf($token);
    }
    return new Sum($children);
}

final class Highlighter
{
    private const RESERVED = ['v1', 'v2', 'v3', 'v5', 'v8'];
    private array $styles = [];
    private int $depth = 0;

    public function __get(string $name): string { return $this->styles[$name] ?? 'plain'; }

    public function style(Token $token, bool $isBold = false, string $prefix = ''): string
    {
        $first = $token->text[0];
        $this->styles[$token->kind->value] ??= $first >= 'a' && $first <= 'z' ? 'word' : 'other';
        return $prefix . match ($token->kind) {
            Kind::Number => $this->number . max(0, min(1.5, intval($token->text) / 500)),
            Kind::Name => in_array($token->text, self::RESERVED, true) || $isBold ? 'reserved' : $this->name,
            Kind::Sign => $this->sign,
        };
    }

    public function marker(): \Closure
    {
        return function (Token $token): array {
            $this->depth += ($token->text <=> '(') === 0 ? 1 : 0;
            return [$token->kind->value => $this->style($token, prefix: 'is-'), Token::class => $this->depth];
        };
    }
}

function invent(int $depth): string
{
    $parts = array_map(fn() => $depth && mt_rand(0, 2) ? invent($depth - 1) : (mt_rand(0, 1) ? mt_rand(1, 999) : 'v' . mt_rand(0, 400)),
                       range(1, mt_rand(1, 4)));
    return '(' . implode(' ', $parts) . ')';
}

mt_srand(2);
$scope = new Scope;
for ($number = 0; $number < 398; $number++) {
    $scope["v$number"] = $number;
}
$results = $counts = [];
for ($round = 0; $round < 40; $round++) {
    $tokens = [...scan(invent(4))];
    foreach ($tokens as $token) {
        $counts[$token->text] = ($counts[$token->text] ?? 0) + 1;
    }
    $marks = array_merge(...array_map((new Highlighter)->marker(), $tokens));
    $first = (string) new Leaf($tokens[1]);
    try {
        $results[] = ['first' => $first, 'value' => parse($tokens)->value($scope), 'tags' => str_split($first, 3)];
    } catch (\OutOfBoundsException $error) {
        $results[] = ['first' => ucwords($error->getMessage()), 'value' => -$error->getLine(), 'tags' => []];
    } finally {
        $round % 30 || gc_collect_cycles();
    }
}
for ($round = 0; $round < 4; $round++) {
    $copy = json_decode(json_encode($results, $round % 2 ? JSON_PRETTY_PRINT : 0), $round > 0);
    $values = array_column($copy, 'value');
    $names = array_column($copy, 'first');
    sort($values);
    sort($names);
    usort($results, fn($left, $right) => $left['value'] <=> $right['value']);
    shuffle($results);
    arsort($counts);
    ksort($counts);
    preg_match_all('/(\w+):(\w+)/', implode(', ', $names), $pairs, $round % 2 ? PREG_SET_ORDER : PREG_PATTERN_ORDER);
    echo number_format(array_sum($values), 2), ' ', max($values), ' ', count($pairs), ' ', count(array_unique($names)), "\n";
}
