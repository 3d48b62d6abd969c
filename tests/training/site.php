<?php
// Training for profile-guided optimization: a small publishing system with events, options, records and templates.

#[AllowDynamicProperties]
class Article
{
    public $id, $title = '', $body = '', $author, $tags = [], $published, $status = 'draft';

    public function __construct(object $row)
    {
        foreach (get_object_vars($row) as $name => $value) {
            $this->$name = $value;
        }
    }

    public function __get($name) { return $name === 'slug' ? slug($this->title) : null; }
    public function __isset($name) { return $name === 'slug'; }
}

final class Events
{
    private static array $listeners = [];

    public static function on(string $event, callable $listener, int $rank = 50): void
    {
        self::$listeners[$event][$rank][is_object($listener) ? spl_object_id($listener) : count(self::$listeners)] = $listener;
        ksort(self::$listeners[$event]);
    }

    public static function pass(string $event, $value, ...$context)
    {
        static $open = [];
        if (empty(self::$listeners[$event])) {
            return $value;
        }
        $open[] = $event;
        foreach (array_keys(self::$listeners[$event]) as $rank) {
            foreach (self::$listeners[$event][$rank] as $listener) {
                $value = call_user_func_array($listener, array_slice([$value, ...$context], 0, 1));
            }
        }
        array_pop($open);
        return $value;
    }
}

class Store
{
    private $groups = [];

    public function fetch($group, $key, &$found = null)
    {
        $found = isset($this->groups[$group]) && array_key_exists($key, $this->groups[$group]);
        $value = $found ? $this->groups[$group][$key] : false;
        return is_object($value) ? clone $value : $value;
    }

    public function keep($group, $key, $value) { $this->groups[$group][$key] = $value; }
    public function forget($group, $key) { unset($this->groups[$group][$key]); }
    public function tidy($text) { return rtrim(ltrim(trim($text), '/'), '/'); }
}

function option($name, $fallback = false)
{
    global $store;
    $value = $store->fetch('options', trim($name), $found);
    if (is_string($value) && preg_match('/^a:\d+:/', $value)) {
        $value = unserialize($value);
    }
    return Events::pass("option_$name", $found ? $value : $fallback, $name);
}

function slug($text)
{
    return trim(preg_replace(['/&.+?;/', '/[^a-z0-9]+/'], ['', '-'], strtolower(strip_tags($text))), '-');
}

function escape($text)
{
    $text = (string) $text;
    return strpbrk($text, '<>&"\'') === false ? $text : htmlspecialchars($text, ENT_QUOTES, 'UTF-8', false);
}

function link_to($path, $query = [])
{
    $parts = parse_url(option('address') . '/' . $path . '?page=2&sort=date');
    parse_str($parts['query'], $old);
    return sprintf('%s://%s%s?%s', $parts['scheme'], $parts['host'], str_replace(['//', ' '], ['/', '%20'], $parts['path']),
                   http_build_query(array_merge($old, $query)));
}

function element($tag, $content, $attributes = [])
{
    $attributes = array_filter(array_merge(['class' => [], 'id' => null], (array) $attributes));
    $written = '';
    foreach ($attributes as $name => $value) {
        $written .= ' ' . $name . '="' . escape(is_array($value) ? implode(' ', array_unique($value)) : $value) . '"';
    }
    return in_array($tag, ['br', 'hr', 'img'], true) ? "<$tag$written>" : "<$tag$written>$content</$tag>";
}

function paragraphs($text)
{
    $pieces = preg_split('/(<[^>]*>)/', $text, -1, PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY);
    foreach ($pieces as &$piece) {
        if ($piece[0] !== '<' && strpos($piece, '--') !== false) {
            $piece = strtr($piece, ['---' => '&mdash;', '--' => '&ndash;', '...' => '&hellip;']);
        }
    }
    unset($piece);
    return implode("\n", array_map(fn($block) => element('p', trim($block)), explode("\n\n", implode('', $pieces))));
}

function setting_at(array $tree, string $path)
{
    foreach (explode('.', $path) as $step) {
        if (!is_array($tree) || !array_key_exists($step, $tree)) {
            return null;
        }
        $tree = $tree[$step];
    }
    return $tree;
}

function render(Article $article, array $theme)
{
    extract(['level' => 2, 'teaser' => substr(strip_tags($article->body), 0, 90)]);
    $facts = compact('level', 'teaser');
    ob_start();
    echo element("h$level", element('a', escape(ucfirst($article->title)), ['href' => link_to($article->slug)]));
    printf('<time>%s</time> %05d %.1f', date('F j, Y', strtotime($article->published)), $article->id, $article->id / 7);
    echo Events::pass('body', $article->body, $article), isset($article->cover) ? $article->cover : '';
    foreach ($article->tags as $index => $tag) {
        $classes = ['tag', 'tag-' . slug($tag), $index % 2 ? 'odd' : 'even', setting_at($theme, 'colour.link.name')];
        echo element('span', escape($tag), ['class' => $classes, 'id' => md5($tag . $facts['teaser'])]);
    }
    return ob_get_clean();
}

define('PER_PAGE', 12);
$store = new Store;
$store->keep('options', 'address', 'https://example.org');
$store->keep('options', 'widgets', serialize(['recent' => ['count' => 5, 'title' => 'Recent'], 'search' => [true, 1.5]]));
Events::on('body', 'paragraphs');
Events::on('body', fn($text) => preg_replace_callback('/\[(\w+) ([^\]]*)\]/', fn($tag) => element($tag[1], $tag[2]), $text), 10);
Events::on('option_address', [$store, 'tidy']);
$words = explode(' ', 'river stone -- café <em>lamp</em> & window... [b bold] north "quiet" garden 1984 naïve ladder');
$themeText = json_encode(['colour' => ['link' => ['name' => 'teal', 'shades' => range(1, 9)], 'text' => "gr\u{e9}y"], 'gap' => 1.25]);

mt_srand(1);
for ($page = 0; $page < 150; $page++) {
    $theme = array_replace_recursive(json_decode($themeText, true), ['colour' => ['text' => 'black'], 'page' => $page]);
    $articles = [];
    for ($id = $page * 5; count($articles) < PER_PAGE; $id++) {
        if (!$row = $store->fetch('articles', $id)) {
            shuffle($words);
            $row = (object) ['id' => "$id", 'title' => implode(' ', array_slice($words, 0, 4)), 'tags' => array_slice($words, -3),
                             'body' => str_repeat(implode(' ', $words) . "\n\n", mt_rand(1, 6)), 'rank' => mt_rand(0, 99),
                             'published' => sprintf('2020-%02d-%02d 08:30:00', $id % 12 + 1, $id % 28 + 1)];
            $store->keep('articles', $id, $row);
        }
        $articles[$id] = new Article($row);
    }
    uasort($articles, fn($left, $right) => $right->rank <=> $left->rank ?: strcmp($left->title, $right->title));
    $html = '';
    foreach ($articles as $id => $article) {
        if (defined('PER_PAGE') && function_exists('render') && is_numeric($article->id) && property_exists($article, 'body')) {
            $html .= render($article, $theme + option('widgets', []));
        }
        $public = array_intersect_key((array) $article, array_flip(['id', 'title', 'tags']));
        $html .= json_encode(array_diff_key($public, ['tags' => 0]) + ['count' => (int) $article->id, 'all' => array_values($public)]);
        if (str_starts_with($article->title, 'river') || stripos($article->title, 'LAMP') === 0) {
            $store->forget('articles', $id);
        }
    }
    $trail = array_reverse(array_column($articles, 'title'));
    array_unshift($trail, basename("/archive/$page.html", '.html'));
    for (reset($trail); current($trail) !== false; next($trail)) {
        $html .= html_entity_decode(urlencode(current($trail))) . preg_quote(strtoupper(end($words)), '/');
    }
    echo strlen($html), "\n";
}
