<?php
// Trees of settings that are checked, merged and turned into a style sheet.

function at_path($tree, $path, $fallback = null)
{
    if (!is_array($path) || 0 === count($path)) {
        return $fallback;
    }
    foreach ($path as $step) {
        if (!is_array($tree) || (!is_string($step) && !is_int($step)) || !array_key_exists($step, $tree)) {
            return $fallback;
        }
        $tree = $tree[$step];
    }
    return $tree;
}

function put_at_path(&$tree, $path, $value)
{
    $last = count($path) - 1;
    for ($depth = 0; $depth < $last; ++$depth) {
        $step = $path[$depth];
        if (!isset($tree[$step]) || !is_array($tree[$step])) {
            $tree[$step] = [];
        }
        $tree = &$tree[$step];
    }
    $tree[$path[$last]] = $value;
}

class Theme
{
    const SHAPE = ['colour' => ['text' => null, 'link' => null, 'paper' => null], 'space' => ['gap' => null, 'edge' => null], 'font' => null];
    const RULES = ['color' => ['colour', 'text'], 'background' => ['colour', 'paper'], 'gap' => ['space', 'gap'],
                   'margin' => ['space', 'edge'], 'font-size' => ['font', 'size'], 'border' => ['border', 'width']];
    const PARTS = ['heading' => 'h1,h2,h3', 'link' => 'a', 'button' => '.button', 'caption' => 'figcaption'];
    protected static $selectors = [];
    public $tree;

    public function __construct($tree)
    {
        $shape = $plain = static::SHAPE;
        $parts = static::PARTS;
        $widgets = $styles = [];
        foreach (array_keys(static::selectors()) as $name) {
            $widgets[$name] = static::SHAPE;
            $widgets[$name]['parts'] = $parts;
            $styles[$name] = $plain;
            $styles[$name]['parts'] = $parts;
        }
        $shape['widgets'] = $widgets;
        $shape['styles'] = $styles;
        $this->tree = static::conform($tree, $shape);
    }

    public static function selectors()
    {
        foreach (array_diff_key(Registry::shared()->all(), static::$selectors) as $name => $widget) {
            static::$selectors[$name]['own'] = '.' . str_replace('/', '-', $name);
            foreach (static::PARTS as $part => $list) {
                $scoped = [];
                foreach (explode(',', $list) as $selector) {
                    $scoped[] = static::$selectors[$name]['own'] . ' ' . $selector;
                }
                static::$selectors[$name]['parts'][$part] = implode(',', $scoped);
            }
        }
        return static::$selectors;
    }

    protected static function conform($tree, $shape)
    {
        $tree = array_intersect_key($tree, $shape);
        foreach ($shape as $key => $inner) {
            if (isset($tree[$key]) && is_array($inner) && is_array($tree[$key])) {
                $tree[$key] = self::conform($tree[$key], $inner);
                if (empty($tree[$key])) {
                    unset($tree[$key]);
                }
            }
        }
        return $tree;
    }

    public function absorb($other)
    {
        $this->tree = array_replace_recursive($this->tree, $other->tree);
        foreach (array_keys(static::selectors()) as $name) {
            foreach (static::RULES as $path) {
                $path = array_merge(['widgets', $name], $path);
                $value = at_path($other->tree, $path);
                if (isset($value)) {
                    put_at_path($this->tree, $path, is_numeric($value) ? round($value * 1.5, 2) . 'rem' : $value);
                }
            }
        }
        return $this;
    }
}

function theme_for($turn)
{
    $tree = ['colour' => ['link' => ['name' => 'teal', 'shades' => range(1, 9)], 'text' => "gr\u{e9}y"], 'stray' => true];
    foreach (array_slice(array_keys(Theme::selectors()), $turn, 5) as $index => $name) {
        $tree['widgets'][$name] = ['space' => ['gap' => 1.25 + $index, 'edge' => '2px'], 'font' => ['size' => 'small'], 'colour' => []];
    }
    $theme = new Theme(json_decode(json_encode($tree), true));
    return $theme->absorb(new Theme(unserialize(serialize($tree))))->tree;
}

function style_sheet($tree)
{
    $sheet = '';
    foreach (Theme::selectors() as $name => $selectors) {
        $lines = [];
        foreach (Theme::RULES as $property => $path) {
            $value = isset($tree['widgets'][$name]) ? at_path($tree['widgets'][$name], $path, '') : '';
            if ($value !== '' && !str_starts_with($value, 'var:')) {
                $lines[] = ['name' => $property, 'value' => $value];
            }
        }
        if (!empty($lines)) {
            $sheet .= $selectors['own'] . '{' . array_reduce($lines, fn($text, $line) => "$text{$line['name']}: {$line['value']};", '') . '}';
        }
    }
    return $sheet;
}
