<?php

const PAGES = [
    'index' => 'Welcome',
    'form' => 'A form',
    'guestbook' => 'Guest book',
    'request' => 'Your request',
    'cache' => 'The cache',
    'php5' => 'PHP 5',
    'fi' => 'PHP/FI',
    'tools' => 'PHP Tools',
];

function escape(string $text): string
{
    return htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE);
}

/** Returns a field as text, whatever a visitor sent under its name. */
function field(array $fields, string $name): string
{
    return is_string($fields[$name] ?? null) ? trim($fields[$name]) : '';
}

function begin_page(string $current, string $title): void
{
    ?>
<!DOCTYPE html>
<html lang="en">
<head>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title><?= escape($title) ?> · mod_phtml</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/style.css">
</head>
<body>
<header>
    <a class="brand" href="/"><span>&lt;?</span> mod_phtml</a>
    <nav>
    <?php foreach (PAGES as $name => $label): ?>
        <a href="/<?= $name ?>.phtml"<?= $name === $current ? ' aria-current="page"' : '' ?>><?= $label ?></a>
    <?php endforeach ?>
    </nav>
</header>
<main>
<h1><?= escape($title) ?></h1>
    <?php
}

function end_page(string $current): void
{
    $milliseconds = (microtime(true) - $_SERVER['REQUEST_TIME_FLOAT']) * 1000;
    ?>
</main>
<footer>
    <span>PHP <?= PHP_VERSION ?> on mod_phtml <?= PHTML_VERSION ?>, in <?= sprintf('%.2f', $milliseconds) ?> ms</span>
    <a href="/source.phtml?page=<?= $current ?>">This page's source</a>
</footer>
</body>
</html>
    <?php
}
