<?php
// Readers and writers of text: templates with a syntax tree, and a markup of lines.

namespace Training\Markup;

final class Token
{
    const TEXT = 0, NAME = 1, NUMBER = 2, SIGN = 3, END = 4;
    private $type, $value;

    public function __construct($type, $value) { $this->type = $type; $this->value = $value; }
    public function getValue() { return $this->value; }
    public function is($type, $value = null) { return $this->type === $type && (null === $value || $this->value == $value); }
}

class Scanner
{
    protected $text, $at = 0, $tokens = [], $line = 1;

    public function scan($text)
    {
        [$this->text, $this->at, $this->tokens] = [$text, 0, []];
        preg_match_all('/\{[{%]/', $text, $starts, PREG_OFFSET_CAPTURE);
        foreach ($starts[0] as list($mark, $start)) {
            $this->push(Token::TEXT, substr($this->text, $this->at, $start - $this->at));
            $this->push(Token::SIGN, $mark);
            while ($this->text[$this->at] !== '}' && $this->text[$this->at] !== '%') {
                $this->scanWord();
            }
            $this->at += 2;
        }
        $this->push(Token::TEXT, substr($text, $this->at));
        $this->push(Token::END, '');
        return $this->tokens;
    }

    private function scanWord()
    {
        $byte = $this->text[$this->at];
        if ($byte === ' ' || $byte === "\n") {
            ++$this->at;
        } elseif (ctype_digit($byte)) {
            $this->push(Token::NUMBER, substr($this->text, $this->at, strspn($this->text, '0123456789', $this->at)));
        } elseif (preg_match('/[a-z_]+/A', $this->text, $match, 0, $this->at)) {
            $this->push(Token::NAME, $match[0]);
        } else {
            $this->push(Token::SIGN, $byte);
        }
    }

    private function push($type, $value)
    {
        $this->tokens[] = new Token($type, $value);
        $this->at += strlen($value);
        $this->line += substr_count($value, "\n");
    }
}

class Node
{
    public $parent;

    public function __construct(public $kind, public $children = [], protected $attributes = []) {}
    public function attribute($name) { return \array_key_exists($name, $this->attributes) ? $this->attributes[$name] : null; }
}

class Leaf extends Node {}

final class Parser
{
    private const STRENGTHS = ['+' => 10, '-' => 10, '*' => 20, '>' => 5, '~' => 7];
    private $position = 0;

    public function __construct(private array $tokens) {}

    private function next() { return $this->tokens[$this->position++]; }
    private function peek() { return $this->tokens[$this->position]; }

    public function body()
    {
        $nodes = [];
        while (!($token = $this->next())->is(Token::END)) {
            if ($token->is(Token::TEXT)) {
                $nodes[] = new Leaf('text', [], ['value' => $token->getValue()]);
            } elseif ($token->is(Token::SIGN, '{{')) {
                $nodes[] = new Node('print', [$this->expression()]);
            } elseif ('end' === $word = $this->next()->getValue()) {
                break;
            } else {
                $name = $word === 'for' ? $this->next()->getValue() : null;
                $nodes[] = new Node($word, ['subject' => $this->expression(), 'body' => $this->body()], ['name' => $name]);
            }
        }
        return new Node('list', $nodes);
    }

    private function expression($least = 0)
    {
        $token = $this->next();
        $left = new Leaf($token->is(Token::NAME) ? 'name' : 'text', [], ['value' => $token->getValue()]);
        while ($this->peek()->is(Token::SIGN, '.')) {
            $this->position++;
            $left = new Node('member', [$left], ['value' => $this->next()->getValue()]);
        }
        while ($this->peek()->is(Token::SIGN) && isset(self::STRENGTHS[$sign = $this->peek()->getValue()]) && self::STRENGTHS[$sign] > $least) {
            $this->next();
            $left = new Node('operation', [$left, $this->expression(self::STRENGTHS[$sign])], ['value' => $sign]);
        }
        return $left;
    }
}

function visit(Node $node, callable $visitor)
{
    foreach ($node->children as $key => $child) {
        if (!$child instanceof Leaf && $child !== $changed = visit($child, $visitor)) {
            $node->children[$key] = $changed;
        }
        $child->parent = $node;
    }
    return $visitor($node);
}

function member($holder, $name)
{
    if (\is_array($holder) || $holder instanceof \ArrayAccess) {
        return isset($holder[$name]) ? $holder[$name] : null;
    }
    return \is_object($holder) && isset($holder->$name) ? $holder->$name : null;
}

function run(Node $node, array $context)
{
    switch ($node->kind) {
        case 'text':
            return $node->attribute('value');
        case 'name':
            return $context[$node->attribute('value')] ?? '';
        case 'member':
            return member(run($node->children[0], $context), $node->attribute('value'));
        case 'operation':
            [$left, $right] = [run($node->children[0], $context), run($node->children[1], $context)];
            return match ($node->attribute('value')) {
                '+' => $left + (int) $right, '-' => $left - $right, '*' => $left * (int) $right, '>' => $left > (int) $right, '~' => $left . $right,
            };
        case 'print':
            echo htmlspecialchars((string) run($node->children[0], $context), ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8');
            break;
        case 'if':
            return run($node->children['subject'], $context) ? run($node->children['body'], $context) : null;
        case 'for':
            $context['loop'] = ['index' => 1, 'first' => true];
            foreach (run($node->children['subject'], $context) as $context[$node->attribute('name')]) {
                run($node->children['body'], $context);
                ++$context['loop']['index'];
                $context['loop']['first'] = false;
            }
            break;
        default:
            foreach ($node->children as $child) {
                echo run($child, $context);
            }
    }
}

final class Lines
{
    protected $starters = ['#' => ['Heading'], '-' => ['Rule', 'Item'], '>' => ['Quote']];

    public function convert($text)
    {
        $blocks = [];
        foreach (explode("\n", trim($text, "\n")) as $line) {
            if (rtrim($line) === '') {
                $blocks[count($blocks) - 1]['closed'] = true;
                continue;
            }
            $line = ['indent' => $indent = strspn($line, ' '), 'text' => $indent > 0 ? substr($line, $indent) : $line];
            foreach ($this->starters[$line['text'][0]] ?? [] as $kind) {
                if ($block = $this->{'start' . $kind}($line)) {
                    $blocks[] = $block;
                    continue 2;
                }
            }
            $last = array_key_last($blocks);
            if ($last !== null && $blocks[$last]['tag'] == 'p' && !isset($blocks[$last]['closed'])) {
                $blocks[$last]['text'] .= ' ' . $line['text'];
            } else {
                $blocks[] = ['tag' => 'p', 'text' => $line['text']];
            }
        }
        return implode("\n", array_map(fn($block) => "<{$block['tag']}>" . $this->spans($block['text']) . "</{$block['tag']}>", $blocks));
    }

    protected function startHeading($line) { return ['tag' => 'h' . strspn($line['text'], '#'), 'text' => trim($line['text'], '# ')]; }
    protected function startRule($line) { return preg_match('/^-{3,}$/', $line['text']) ? ['tag' => 'hr', 'text' => ''] : null; }
    protected function startItem($line) { return preg_match('/^(-)\s+(.*)/', $line['text'], $parts) ? ['tag' => 'li', 'text' => $parts[2]] : null; }
    protected function startQuote($line) { return ['tag' => 'blockquote', 'text' => ltrim($line['text'], '> ')]; }

    private function spans($text)
    {
        $html = '';
        while ($rest = strpbrk($text, '*`')) {
            $end = strpos($rest, $rest[0], 1);
            $html .= htmlspecialchars(substr($text, 0, -strlen($rest)), ENT_NOQUOTES) . '<em>' . substr($rest, 1, $end - 1) . '</em>';
            $text = substr($rest, $end + 1);
        }
        return $html . $text;
    }
}

$template = <<<'TEXT'
    <h1>{{ title ~ page }}</h1>
    {% for row rows %}<tr class="r{{ loop.index }}">{% if row.count > 2 %}<td>{{ row.name }}</td>{% end %}
    <td>{{ row.count * 3 + loop.index }}</td>{% for tag row.tags %}<i>{{ tag }}</i>{% end %}</tr>
    {% end %}
    TEXT;
$notes = "# Field *notes*\n\nThe `first` line & more,\n  and a second of *two*.\n\n- one\n- *two* <b>\n---\n> said so\n\n";
$rows = [];
foreach (range(1, 8) as $number) {
    $row = ['name' => "Row <$number>", 'count' => $number, 'tags' => array_fill(0, $number % 3, 'plain')];
    $rows[] = $number % 4 ? $row : (object) $row;
}
for ($turn = 0; $turn < 15; $turn++) {
    $count = 0;
    $tree = visit((new Parser((new Scanner)->scan(str_repeat($template, 2))))->body(), function ($node) use (&$count) {
        $count++;
        return $node;
    });
    ob_start();
    run($tree, ['title' => 'Stock', 'page' => $count, 'rows' => $rows]);
    echo strlen(ob_get_clean()), (new Lines)->convert(str_repeat($notes, 4));
}
