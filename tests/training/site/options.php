<?php
// Settings, translations, and the defaults of arguments.

function install_options()
{
    $GLOBALS['store']->keep('all', [
        'address' => 'https://example.org/', 'charset' => 'UTF-8', 'date_format' => 'F j, Y', 'thumbnail_width' => '150',
        'comments' => '1', 'name' => 'Notes & Queries', 'language' => '',
        'sidebar' => serialize(['recent' => ['count' => 5, 'title' => 'Recent'], 'search' => [true, 1.5], 'order' => range(1, 4)]),
    ], 'options');
}

function is_setting_up($state = null)
{
    static $known = null;
    if (null === $known) {
        $known = defined('SETTING_UP') && SETTING_UP;
    }
    return is_null($state) ? (bool) $known : $known = $state;
}

function looks_serialized($text)
{
    if (!is_string($text) || strlen($text = trim($text)) < 4 || $text[1] !== ':') {
        return false;
    }
    switch ($text[0]) {
        case 'a':
        case 'O':
            return substr($text, -1) === '}' && (bool) preg_match("/^{$text[0]}:[0-9]+:/", $text);
        default:
            return false;
    }
}

function option($name, $fallback = false)
{
    $forced = pass_through("before_option_$name", false, $name, $fallback);
    if (false !== $forced || is_setting_up() || func_num_args() > 2) {
        return $forced;
    }
    $all = pass_through('cached_options', false) ?: pass_through('all_options', recall('all', 'options'));
    if (!isset($all[$name])) {
        $missing = recall('missing', 'options') ?: [];
        if (!isset($missing[$name])) {
            $missing[$name] = true;
            $GLOBALS['store']->keep('missing', $missing, 'options');
        }
        return $fallback;
    }
    $value = $all[$name];
    if (in_array($name, ['address', 'home', 'base'], true)) {
        $value = rtrim($value, '/\\');
    }
    return pass_through('option_' . $name, looks_serialized($value) ? @unserialize($value) : $value, $name);
}

class Phrases
{
    private static $instance;
    public $entries = ['Recent' => 'Lately'];

    public static function shared()
    {
        if (null === self::$instance) {
            self::$instance = new self;
        }
        return self::$instance;
    }

    public function lookup($text, $context = null) { return $this->entries[$text] ?? $text; }
}

function say($text, $domain = 'main')
{
    $phrases = Phrases::shared();
    $said = pass_through('phrase', $phrases->lookup($text), $text, $domain);
    return pass_through('phrase_in_context', $said, $text, null, $domain);
}

function with_defaults($given, $defaults = [])
{
    if (is_object($given)) {
        $parsed = get_object_vars($given);
    } elseif (is_array($given)) {
        $parsed = &$given;
    } else {
        parse_str($given, $parsed);
    }
    return is_array($defaults) && $defaults ? array_merge($defaults, $parsed) : $parsed;
}

function labels_for($name, $given)
{
    $labels = [];
    foreach (['add' => ['Add', 'Add one'], 'edit' => ['Edit', 'Change'], 'view' => ['View', 'Show'], 'find' => ['Find', 'Search']] as $key => $choices) {
        $labels[$key] = empty($given[$key]) ? say($choices[0], $name) : $given[$key];
    }
    return (object) $labels;
}

function pick($list, $conditions)
{
    $picked = [];
    foreach ($list as $key => $item) {
        $agreed = 0;
        foreach ($conditions as $field => $wanted) {
            if (is_array($item) ? array_key_exists($field, $item) && $wanted == $item[$field]
                                : isset($item->$field) && $wanted == $item->$field) {
                $agreed++;
            }
        }
        if ($agreed === count($conditions)) {
            $picked[$key] = $item;
        }
    }
    return $picked;
}
