<?php
// Rows that become objects.

#[AllowDynamicProperties]
final class Article
{
    public $id, $title = '', $body = '', $author = 0, $tags = [], $published, $status = 'draft', $cleaned;

    public function __construct($row)
    {
        foreach (get_object_vars($row) as $name => $value) {
            $this->$name = $value;
        }
    }

    public function __get($name) { return $name === 'slug' ? slug($this->title) : null; }
    public function __isset($name) { return $name === 'slug'; }
}

function install_records($words)
{
    global $store;
    for ($id = 1; $id <= 60; $id++) {
        shuffle($words);
        $row = new stdClass;
        $row->id = "$id";
        $row->title = implode(' ', array_slice($words, 0, 4));
        $row->body = str_repeat(implode(' ', $words) . "\n\n", mt_rand(1, 4));
        $store->keep($id, (object) ((array) $row + [
            'tags' => array_slice($words, -2), 'rank' => mt_rand(0, 99), 'status' => $id % 5 ? 'public' : 'draft',
            'published' => sprintf('2020-%02d-%02d 08:30:00', $id % 12 + 1, $id % 28 + 1),
        ]), 'articles');
    }
}

function clean_field($field, $value, $context)
{
    if (in_array($field, ['id', 'author', 'rank'], true)) {
        $value = (int) $value;
        $value = $value < 0 ? 0 : $value;
    }
    return 'raw' === $context ? $value : pass_through("article_$field", $value, $context);
}

function article($wanted, $context = 'raw')
{
    if (empty($wanted) && isset($GLOBALS['current'])) {
        $wanted = $GLOBALS['current'];
    }
    if ($wanted instanceof Article) {
        return $wanted;
    }
    if (empty($wanted) || !is_numeric($wanted) || !$row = recall((int) $wanted, 'articles')) {
        return null;
    }
    foreach (['id', 'title', 'author', 'rank', 'status', 'parent'] as $field) {
        if (isset($row->$field)) {
            $row->$field = clean_field($field, $row->$field, $context);
        }
    }
    $row->cleaned = $context;
    return new Article($row);
}

function find_articles($query)
{
    $query = with_defaults($query, ['page' => 1, 'order' => 'rank', 'status' => 'any', 'exclude' => []]);
    $ids = array_diff(range($query['page'] * 3, $query['page'] * 3 + 2 * PER_PAGE), $query['exclude']);
    $found = pick(array_filter(array_map('article', $ids)), ['status' => $query['status']]);
    usort($found, fn($left, $right) => $right->rank <=> $left->rank ?: strcmp($left->title, $right->title));
    return array_map(fn($one) => article($one), array_slice($found, 0, PER_PAGE));
}

function export_article($article)
{
    $fields = array_intersect_key((array) article($article->id, 'shown'), array_flip(['id', 'title', 'tags', 'body']));
    $fields['link'] = link_to($article->slug);
    $fields['plain'] = html_entity_decode(basename($article->title));
    $fields['tags'] = array_values(array_intersect($fields['tags'], $GLOBALS['words']));
    array_walk_recursive($fields, function (&$value) { $value = is_string($value) ? addslashes($value) : $value; });
    return $fields;
}
