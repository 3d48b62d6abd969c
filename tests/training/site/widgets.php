<?php
// A registry of things that are described by arrays.

#[AllowDynamicProperties]
class Widget
{
    public $name, $title, $category = 'common', $supports = null, $settings = null, $painter = null;

    public function __construct($name, $description = [])
    {
        $this->name = $name;
        foreach (pass_through('widget_description', with_defaults($description, ['painter' => null]), $this->name) as $field => $value) {
            $this->$field = $value;
        }
    }

    public function is_dynamic() { return is_callable($this->painter); }
}

final class Registry
{
    private static $instance = null;
    private $widgets = [];

    public static function shared() { return self::$instance ??= new Registry; }
    public function all() { return $this->widgets; }
    public function knows($name) { return isset($this->widgets[$name]); }
    public function find($name) { return $this->knows($name) ? $this->widgets[$name] : null; }

    public function add($name, $description)
    {
        if (preg_match('/[A-Z]+/', $name) || !preg_match('/^[a-z0-9-]+\/[a-z0-9-]*$/', $name) || $this->knows($name)) {
            return false;
        }
        return $this->widgets[$name] = new Widget($name, $description);
    }
}

function supports($widget, $feature, $fallback = false)
{
    $answer = $widget && property_exists($widget, 'supports') ? at_path($widget->supports, $feature, $fallback) : $fallback;
    return true === $answer || is_array($answer);
}

function install_widgets($words)
{
    $fields = ['title' => 'title', 'group' => 'category', 'supports' => 'supports', 'icon' => 'icon', 'example' => 'example'];
    foreach ($words as $index => $word) {
        foreach (['base', 'extra'] as $pack) {
            $given = ['title' => $word, 'group' => $pack, 'supports' => ['colour' => ['text' => true], 'align' => $index % 2 == 0]];
            $description = ['labels' => labels_for($pack, ['view' => sprintf(say('View %s'), $word)])];
            foreach ($fields as $key => $field) {
                if (isset($given[$key])) {
                    $description[$field] = is_string($given[$key]) ? say($given[$key], $pack) : $given[$key];
                }
            }
            if ($index % 3 === 0) {
                $description['painter'] = static fn($settings) => strtoupper($word) . count($settings) . option('thumbnail_width');
            }
            $widget = Registry::shared()->add($pack . '/' . dashed("{$pack}Widget$index"), $description);
            if (!$widget->settings) {
                $widget->settings = [];
            }
            if (supports($widget, ['colour', 'text']) && !array_key_exists('style', $widget->settings)) {
                $widget->settings['style'] = ['type' => 'object'];
            }
        }
    }
}

function show_widget($name, $sidebar)
{
    $widget = Registry::shared()->find($name);
    $classes = $given = [];
    foreach ((array) $widget->labels as $key => $label) {
        $given[$key] = $label;
    }
    $labels = labels_for($name, array_slice($given, 2));
    if (0 == strcmp($labels->add, $labels->edit) || empty($given['view']) || !empty($given['hidden'])) {
        return '';
    }
    foreach ([['align'], ['colour', 'text'], ['colour', 'paper'], ['border']] as $feature) {
        if (supports($widget, $feature)) {
            $classes[] = 'has-' . implode('-', $feature);
        }
    }
    if (!$widget->is_dynamic() || empty($sidebar['recent']['count']) || option("hide_$widget->category")) {
        return '';
    }
    return element('div', (string) call_user_func($widget->painter, $widget->settings), ['class' => $classes]);
}
