<?php
// A publishing system in the older style: functions, globals, untyped values, and arrays for everything.

define('ROOT', __DIR__ . '/site/');
define('PER_PAGE', 10);

foreach (['events', 'options', 'text', 'html', 'styles', 'records', 'widgets'] as $part) {
    if (file_exists(ROOT . "$part.php")) {
        require_once ROOT . $part . '.php';
    }
}

mt_srand($page = (int) $_GET['page']);
$store = new Store;
$words = explode(' ', 'river stone -- café <em>lamp</em> & window... [b bold] north "quiet" garden 1984 naïve ladder Orchard x/y');
install_options();
install_listeners();
install_records($words);
install_widgets($words);

for ($turn = 0; $turn < 24; $turn++) {
    $articles = find_articles(['page' => $page + $turn % 6, 'status' => 'public']);
    $theme = theme_for($turn % 12);
    ob_start();
    include ROOT . 'layout.php';
    echo strlen(pass_through('page', ob_get_clean())), json_encode(array_map('export_article', array_slice($articles, 0, 3)));
}
