<?php
// Whatever the names say, a visitor can choose no tmp_name.
foreach ($_FILES as $upload) {
    $paths = [$upload['tmp_name'] ?? ''];
    array_walk_recursive($paths, function ($path) {
        if ($path !== '' && !is_uploaded_file($path)) throw new Exception('A path was forged');
    });
}
serialize($_POST);
