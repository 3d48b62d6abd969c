--TEST--
SplFileObject numbers the lines that it does not skip, and keeps a line beside its fields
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

function file_with(int $flags): SplFileObject
{
    $file = new SplTempFileObject;
    $file->fwrite("\na,b\n\n\nc,d\n");
    $file->setFlags($flags);
    $file->setCsvControl(escape: '');
    $file->rewind();
    return $file;
}

$skipping = SplFileObject::DROP_NEW_LINE | SplFileObject::SKIP_EMPTY | SplFileObject::READ_AHEAD;
attempt(fn() => iterator_to_array(file_with($skipping)));
attempt(fn() => iterator_to_array(file_with($skipping | SplFileObject::READ_CSV)));

$file = file_with($skipping | SplFileObject::READ_CSV);
attempt(fn() => [(string) $file, $file->current()]);
$file = file_with(0);
attempt(fn() => [$file->fgetcsv(), $file->fgetcsv(), $file->current(), (string) $file]);
--EXPECT--
["a,b","c,d"]
{"1":["a","b"],"4":["c","d"]}
["a,b\n",["a","b"]]
[[null],["a","b"],"a,b\n","a,b\n"]
