--TEST--
unset() inside a string offset fails, whatever the offset
--FILE--
<?php
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

foreach ([0, 'name', []] as $offset)
    attempt(function () use ($offset) { $text = 'abc'; unset($text[$offset][0]); });
--EXPECT--
Error: Cannot use string offset as an array
Error: Cannot unset string offsets
Error: Cannot unset string offsets
