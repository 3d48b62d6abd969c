<?php
// State that functions keep, made into objects so that it can have a history too. For histories.php.

function answer($usual) { meddle(); return Run::$credit < 0 || mt_rand(0, 9) ? $usual : pick([false, null, '', new Mortal]); }

class MeddlingWrapper {
    public $context, $left = 6;
    function stream_open() { meddle(); return true; }
    function stream_read($count) { return answer($this->left-- > 0 ? substr(str_repeat("a,b\n", mt_rand(1, 3000)), 0, $count) : ''); }
    function stream_write($data) { return answer(mt_rand(0, 3) ? strlen($data) : 1); }
    function stream_eof() { meddle(); return $this->left <= 0; }
    function stream_seek() { $this->left = 3; return answer(true); }
    function stream_tell() { return answer(mt_rand(0, 9)); }
    function stream_stat() { return answer(['size' => 9]); }
    function dir_readdir() { return answer($this->left-- > 0 ? fresh('name') : false); }
    function url_stat() { return answer(['mode' => pick([0100644, 0100644, 040755])]); }
    function __call($name, $arguments) { return answer(true); }
    function __destruct() { meddle(); }
}

class MeddlingFilter extends php_user_filter {
    function filter($in, $out, &$consumed, $closing): int {
        meddle();
        while ($bucket = stream_bucket_make_writeable($in)) {
            Run::$kept[4] = $bucket;
            $consumed += $bucket->datalen;
            meddle();
            stream_bucket_append($out, $bucket);
        }
        return pick([PSFS_PASS_ON, PSFS_PASS_ON, PSFS_PASS_ON, PSFS_FEED_ME, PSFS_ERR_FATAL]);
    }
    function onCreate(): bool { meddle(); return true; }
    function onClose(): void { meddle(); }
}

stream_wrapper_register('meddling', MeddlingWrapper::class);
stream_filter_register('meddling', MeddlingFilter::class);

final class OpenStream {
    public $stream, $filters = [];
    function __construct() { $this->stream = fopen(pick(['meddling://a', 'meddling://a', 'php://temp/maxmemory:9', 'php://memory']), 'r+'); }
    function addFilter(int $mode) {
        $name = pick(['meddling', 'meddling', 'string.rot13', 'convert.base64-encode', 'zlib.deflate']);
        if (count($this->filters) < 4) $this->filters[] = pick(['stream_filter_append', 'stream_filter_prepend'])($this->stream, $name, $mode);
    }
    function removeFilter() { stream_filter_remove(pick($this->filters)); }
    function write(string $text) { pick(['fwrite', 'fprintf'])($this->stream, $text); fputcsv($this->stream, [new Mortal, 1], escape: ''); }
    function read(int $count) { pick(['fread', 'fgets', 'stream_get_contents', 'stream_get_line'])($this->stream, 2 + $count ** 7); }
    function parse() { fgetcsv($this->stream, escape: ''); fscanf($this->stream, '%s'); }
    function move(int $number) { pick(['fseek', 'ftruncate', 'flock', 'stream_set_chunk_size', 'stream_set_read_buffer'])($this->stream, $number); }
    function ask() { pick(['fflush', 'feof', 'ftell', 'fstat', 'rewind', 'fgetc', 'fpassthru', 'stream_get_meta_data'])($this->stream); }
    function copy(self $other) { stream_copy_to_stream($this->stream, $other->stream, 9000); }
    function digest() { hash_update_stream(hash_init('md5'), $this->stream, 9000); }
    function replace() { mt_rand(0, 1) && fclose($this->stream); $this->__construct(); }
}

final class Autoloaders {
    function add(callable $loader, bool $first) { count(spl_autoload_functions()) < 5 && spl_autoload_register($loader, true, $first); }
    function remove() { spl_autoload_unregister(pick(spl_autoload_functions())); }
    function load(int $number) { class_exists("Missing$number"); }
    function call() { spl_autoload_call('Missing'); }
}

final class Digest {
    public $context;
    function __construct() { $this->context = hash_init(pick(['md5', 'sha256', 'xxh3', 'crc32'])); }
    function add(string $text) { hash_update($this->context, $text); }
    function addStream() { hash_update_stream($this->context, fopen('meddling://a', 'r')); }
    function addFile() { hash_update_file($this->context, 'meddling://a'); }
    function finish() { hash_final(mt_rand(0, 1) ? $this->context : hash_copy($this->context)); }
}

final class Session implements SessionHandlerInterface, SessionUpdateTimestampHandlerInterface {
    function __construct() { session_status() === PHP_SESSION_ACTIVE || session_set_save_handler($this, false); }
    function start(int $number) { session_start(['use_cookies' => 0, 'cache_limiter' => '', 'use_strict_mode' => $number % 2]); $_SESSION['a'] = items(); }
    function change() { pick(['session_write_close', 'session_abort', 'session_reset', 'session_destroy', 'session_unset', 'session_gc'])(); }
    function rename(bool $deletes) { session_regenerate_id($deletes); session_id(session_create_id()); }
    function recode() { session_decode(session_encode()); }
    function open($path = '', $name = ''): bool { return answer(true); }
    function close(): bool { return answer(true); }
    function read($id = ''): string|false { return answer('a|O:6:"Mortal":0:{}'); }
    function write($id = '', $data = ''): bool { return answer(true); }
    function destroy($id = ''): bool { return answer(true); }
    function gc($age = 0): int|false { return answer(1); }
    function validateId($id = ''): bool { return answer(mt_rand(0, 1)); }
    function updateTimestamp($id = '', $data = ''): bool { return answer(true); }
}
