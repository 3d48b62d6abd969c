<?php
// The text is the Cookie header, and the Authorization header too.
array_walk_recursive($_COOKIE, function ($value, $name) {
    if (!is_string($value)) throw new Exception('A cookie is no string');
    try { setcookie($name, $value); } catch (ValueError) {}
});
json_encode([$_REQUEST, $_SERVER]);
