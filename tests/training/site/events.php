<?php
// Listeners that may change a value, and a store of values by group.

class Channel
{
    public $ranks = [];
    private $cursors = [], $depth = 0, $ignores_results = false;

    public function add($listener, $rank, $wanted)
    {
        $name = is_string($listener) ? $listener
              : (is_array($listener) ? spl_object_hash($listener[0]) . $listener[1] : spl_object_hash($listener));
        $is_new = !isset($this->ranks[$rank]);
        $this->ranks[$rank][$name] = ['listener' => $listener, 'wanted' => $wanted];
        if ($is_new && count($this->ranks) > 1) {
            ksort($this->ranks, SORT_NUMERIC);
        }
    }

    public function run($value, $arguments)
    {
        $level = $this->depth++;
        $this->cursors[$level] = array_keys($this->ranks);
        for ($rank = current($this->cursors[$level]); $rank !== false; $rank = next($this->cursors[$level])) {
            foreach ($this->ranks[$rank] as $entry) {
                if (!$this->ignores_results) {
                    $arguments[0] = $value;
                }
                $value = $entry['wanted'] >= count($arguments)
                    ? call_user_func_array($entry['listener'], $arguments)
                    : call_user_func_array($entry['listener'], array_slice($arguments, 0, (int) $entry['wanted']));
            }
        }
        unset($this->cursors[$level]);
        $this->depth--;
        return $value;
    }
}

function listen($event, $listener, $rank = 50, $wanted = 1)
{
    global $channels;
    if (!isset($channels[$event])) {
        $channels[$event] = new Channel;
    }
    $channels[$event]->add($listener, $rank, $wanted);
    return true;
}

function pass_through($event, $value, ...$context)
{
    global $channels, $event_counts, $open_events;
    if (isset($event_counts[$event])) {
        $event_counts[$event]++;
    } else {
        $event_counts[$event] = 1;
    }
    if (isset($channels['trace']) || !isset($channels[$event])) {
        return $value;
    }
    $open_events[] = $event;
    array_unshift($context, $value);
    $value = $channels[$event]->run($value, $context);
    array_pop($open_events);
    return $value;
}

class Store
{
    private $groups = [], $hits = 0, $prefix = false;

    protected function has($key, $group)
    {
        return isset($this->groups[$group]) && (isset($this->groups[$group][$key]) || array_key_exists($key, $this->groups[$group]));
    }

    protected function accepts($key)
    {
        return is_int($key) || (is_string($key) && trim($key) !== '');
    }

    public function fetch($key, $group = 'general', &$found = null)
    {
        if (!$this->accepts($key) || empty($group) || $this->prefix) {
            return false;
        }
        if (!$found = $this->has($key, $group)) {
            return false;
        }
        $this->hits += 1;
        return is_object($this->groups[$group][$key]) ? clone $this->groups[$group][$key] : $this->groups[$group][$key];
    }

    public function keep($key, $value, $group = 'general')
    {
        $this->groups[$group][$key] = is_object($value) ? clone $value : $value;
        return true;
    }

    public function tidy($text) { return rtrim(ltrim($text), '/'); }
}

function recall($key, $group = '', &$found = null)
{
    global $store;
    return $store->fetch($key, $group, $found);
}

function install_listeners()
{
    global $store, $words;
    foreach ($words as $index => $word) {
        foreach (['saved', 'shown', 'feed'] as $moment) {
            listen($moment . '_' . slug($word), $index % 3 ? 'escape' : 'slug', $index % 4 * 10);
        }
    }
    listen('body', 'paragraphs');
    listen('body', 'typeset', 20);
    listen('body', fn($text, $article) => preg_replace_callback('/\[(\w+) ([^\]]*)\]/', 'expand_tag', $text), 10, 2);
    listen('title', 'typeset');
    listen('title', 'trim');
    listen('page', 'typeset');
    listen('option_address', [$store, 'tidy']);
}
