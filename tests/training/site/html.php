<?php
// Elements and links.

function element($tag, $content, $attributes = [])
{
    $written = [];
    foreach (array_filter(with_defaults($attributes, ['class' => [], 'id' => null])) as $name => $value) {
        $written[] = $name . '="' . escape(is_array($value) ? implode(' ', array_unique($value)) : $value) . '"';
    }
    $start = empty($written) ? $tag : $tag . ' ' . implode(' ', $written);
    return in_array($tag, ['br', 'hr', 'img']) ? "<$start>" : sprintf('<%1$s>%2$s</%3$s>', $start, $content, $tag);
}

function link_to($path, $query = [])
{
    $parts = parse_url(option('address') . '/' . ltrim($path, '/') . '?sort=date');
    $address = $parts['scheme'] . '://' . $parts['host'] . preg_replace('#/+#', '/', $parts['path']);
    if (!empty($query) && isset($parts['query'])) {
        $address .= '?' . http_build_query(with_defaults($parts['query'], $query));
    }
    return clean_address(pass_through('link', $address, $path, null));
}

function show_article($article, $theme)
{
    extract(['level' => 2, 'teaser' => substr(strip_tags($article->body), 0, 90)]);
    $facts = compact('level', 'teaser');
    $title = pass_through('title', ucfirst($article->title), $article->id);
    echo element("h$level", element('a', $title, ['href' => link_to($article->slug)]));
    printf('<time>%s</time> %05d %.1f', date(option('date_format'), strtotime($article->published)), $article->id, $article->id / 7);
    echo pass_through('body', $article->body, $article), isset($article->cover) ? $article->cover : '';
    foreach ($article->tags as $index => $tag) {
        $classes = ['tag', 'tag-' . slug($tag), $index % 2 ? 'odd' : 'even', at_path($theme, ['colour', 'link', 'name'])];
        echo element('span', escape($tag), ['class' => $classes, 'id' => $index ? null : md5($tag . $facts['teaser'])]);
    }
}
