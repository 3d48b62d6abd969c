<?php
// Fills a table from records, with escaping and formatting.
$rows = [];
for ($id = 0; $id < 400; $id++) {
    $rows[] = ['id' => $id, 'name' => "Item <$id> & co", 'price' => $id * 1.37, 'labels' => ['new', "size-" . $id % 7]];
}
$total = 0;
for ($page = 0; $page < 1200; $page++) {
    ob_start();
    foreach ($rows as $row) { ?>
        <tr id="row-<?= $row['id'] ?>" class="<?= implode(' ', $row['labels']) ?>">
            <td><?= htmlspecialchars($row['name']) ?></td><td><?= number_format($row['price'], 2) ?></td></tr>
    <?php }
    $total += strlen(ob_get_clean());
}
echo $total, "\n";
