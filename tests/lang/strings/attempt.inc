<?php
// Prints what $action returns as JSON, after its diagnostics, or what it throws.
function attempt(callable $action): void
{
    set_error_handler(function (int $level, string $message) { echo "diagnostic: $message\n"; });
    try {
        echo json_encode($action(), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_THROW_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo get_class($thrown), ': ', $thrown->getMessage(), "\n";
    }
    restore_error_handler();
}
