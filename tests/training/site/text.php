<?php
// Cleaning and typesetting text.

function slug($text)
{
    $text = strtolower(strip_tags($text));
    if (preg_match('/[\x80-\xff]/', $text)) {
        $encoded = '';
        for ($at = 0, $length = strlen($text); $at < $length; $at++) {
            $byte = ord($text[$at]);
            $encoded .= $byte < 0x80 ? chr($byte) : (($byte & 0xe0) === 0xc0 ? 'u' : '');
        }
        $text = $encoded;
    }
    $text = preg_replace('/^' . preg_quote('x/y', '/') . '/', '', $text);
    $text = str_replace(['&nbsp;', '&ndash;', '&mdash;', '%c2%a0', '.'], '-', $text);
    return trim(preg_replace(['/&.+?;/', '/[^a-z0-9 _-]/', '/\s+/', '|-+|'], ['', '', '-', '-'], $text), '-');
}

function escape($text)
{
    $text = (string) $text;
    if (0 === strlen($text) || 1 !== @preg_match('/^./us', $text)) {
        return '';
    }
    $safe = preg_match('/[&<>"\']/', $text) ? htmlspecialchars($text, ENT_QUOTES, option('charset'), false) : $text;
    return pass_through('escaped', $safe, $text);
}

function clean_address($address)
{
    $address = preg_replace('|[^a-z0-9-~+_.?#=!&;,/:%@$*()\[\]]|i', '', str_replace(' ', '%20', ltrim($address)));
    do {
        $address = str_replace(['%0d', '%0a'], '', $address, $removed);
    } while ($removed);
    if (0 !== stripos($address, 'mailto:') && strpos($address, '[') === false && str_contains($address, '&')) {
        $address = str_replace('&', '&#038;', $address);
    }
    return $address;
}

function typeset($text)
{
    static $plain = ['...', '(c)', '``'], $fine = ['&hellip;', '&copy;', '&ldquo;'];
    static $patterns = ['/(?<=\A|[\s(])"(?!\s)/', '/(?<=\S)"/', '/ -- /', '/\b(\d+)x(\d+)\b/'];
    static $marks = ['&ldquo;', '&rdquo;', ' &ndash; ', '$1&times;$2'];
    if (empty($text)) {
        return $text;
    }
    $open = [];
    $pieces = preg_split('/(<[^>]*>)/', $text, -1, PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY);
    foreach ($pieces as &$piece) {
        $first = $piece[0];
        if ('<' === $first) {
            note_tag($piece, $open);
        } elseif ('' !== trim($piece) && empty($open)) {
            $piece = str_replace($plain, $fine, $piece);
            if (false !== strpos($piece, '"') || false !== strpos($piece, '-')) {
                $piece = preg_replace($patterns, $marks, $piece);
            }
            $piece = preg_replace('/&(?!#?\w+;)/', '&amp;', $piece);
        }
    }
    return implode('', $pieces);
}

function note_tag($tag, &$open)
{
    $closes = isset($tag[1]) && '/' === $tag[1];
    $end = strpos($tag, ' ');
    $name = substr($tag, $closes ? 2 : 1, false === $end ? -1 : $end - 1);
    if (!in_array($name, ['pre', 'code', 'time'], true)) {
        return;
    }
    if (!$closes) {
        array_push($open, $name);
    } elseif (end($open) === $name) {
        array_pop($open);
    }
}

function paragraphs($text)
{
    $html = '';
    foreach (preg_split('/\n\s*\n/', str_replace(["\r\n", "\r"], "\n", $text), -1, PREG_SPLIT_NO_EMPTY) as $block) {
        $block = '<p>' . trim($block, "\n");
        $block = $block . '</p>';
        $html .= $block;
        $html .= "\n";
    }
    return $html;
}

function expand_tag($match)
{
    return element($match[1], strtr($match[2], ['<' => '&lt;', '>' => '&gt;']));
}

function dashed($name)
{
    preg_match_all('/[A-Z]?[a-z]+|\d+/', $name, $parts);
    return strtolower(implode('-', $parts[0]));
}
