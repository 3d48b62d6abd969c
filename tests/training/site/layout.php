<!doctype html>
<title><?= escape(option('name')) ?> | <?php echo say('Archive'); ?></title>
<style><?= style_sheet($theme) ?></style>
<?php foreach ($articles as $number => $article): ?>
<article id="article-<?= $number ?>" class="<?php echo $number % 2 ? 'odd' : 'even'; ?>">
<?php if ($number < 4 && function_exists('show_article')) { show_article($article, $theme); } else { ?>
<a href="<?= link_to('archive/' . urlencode($article->title), ['page' => $number]) ?>"><?= escape($article->title) ?></a>
<?php } ?>
</article>
<?php endforeach ?>
<aside><?php foreach (array_keys(Registry::shared()->all()) as $name) echo show_widget($name, option('sidebar', [])); ?></aside>
