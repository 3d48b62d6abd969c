<?php
// Streams with the script's own wrappers and filters, and the streams inside others that get_resources() shows.

class Filter extends php_user_filter {
    function onCreate(): bool { meddle(); return mt_rand(0, 7); }
    function onClose(): void { meddle(); }
    function filter($in, $out, &$consumed, bool $closing): int {
        if (!mt_rand(0, 3)) keep('part', pick([$in, $out, $this->stream]));
        while (!is_tired() && $bucket = stream_bucket_make_writeable($in)) {
            $consumed += keep('part', $bucket)->datalen;
            mt_rand(0, 4) ? stream_bucket_append($out, $bucket) : stream_bucket_prepend(thing('part'), $bucket);
            meddle();
        }
        meddle();
        if (!mt_rand(0, 3)) stream_bucket_append($out, pick([thing('part'), stream_bucket_new($this->stream, 'new')]));
        return pick([PSFS_PASS_ON, PSFS_PASS_ON, PSFS_FEED_ME, PSFS_ERR_FATAL]);
    }
}

class Wrapper extends Mortal {
    public $context;
    function __call($name, $arguments) {
        meddle();
        return match ($name) {
            'stream_read' => str_repeat("a,b\n", mt_rand(0, 3)),
            'stream_eof' => is_tired() || !mt_rand(0, 2),
            'stream_write' => strlen($arguments[0]),
            'stream_tell' => mt_rand(0, 8),
            'stream_stat', 'url_stat' => ['size' => mt_rand(0, 8)],
            'dir_readdir' => is_tired() || !mt_rand(0, 2) ? false : 'a',
            default => mt_rand(0, 8) > 0,
        };
    }
}

function address() {
    return pick(['own://a', 'own://a', 'php://memory', 'php://temp/maxmemory:3', 'compress.zlib://own://a',
        'php://filter/own/resource=own://a', 'php://filter/read=own|convert.base64-encode/resource=php://memory']);
}
function context() { return thing('context', fn() => stream_context_create(['own' => ['held' => new Mortal]])); }
function stream() { return thing('stream', fn() => fopen(address(), pick(['r+', 'r', 'w']), context: context())); }
function filter_name() { return pick(['own', 'own', 'string.rot13', 'zlib.deflate', 'convert.iconv.utf-8/utf-16']); }

stream_filter_register('own', Filter::class);
stream_wrapper_register('own', Wrapper::class);

return [
    fn() => keep('stream', thing('part')),
    fn() => keep('stream', opendir('own://a')),
    fn() => keep('stream', pick(array_diff(get_resources('stream'), [STDIN, STDOUT, STDERR]))),
    fn() => pick(['fclose', 'closedir'])(stream()),
    fn() => pick(['fgets', 'fflush', 'fstat', 'feof', 'readdir', 'stream_get_meta_data'])(stream()),
    fn() => pick(['fread', 'fseek', 'ftruncate', 'stream_get_contents', 'stream_set_chunk_size'])(stream(), mt_rand(1, 20)),
    fn() => fwrite(stream(), pick(["ab,c\nde", new Mortal])),
    fn() => fwrite(stream(), "ab,c\nde"),
    fn() => [fgetcsv(stream(), escape: ''), fputcsv(stream(), [new Mortal, 'a'], escape: '')],
    fn() => stream_copy_to_stream(stream(), stream(), 30),
    fn() => file_put_contents(address(), pick([[new Mortal, 'b'], stream()])),
    fn() => keep('part', stream_filter_append(stream(), filter_name(), mt_rand(0, 3), new Mortal)),
    fn() => keep('part', stream_filter_prepend(stream(), filter_name())),
    fn() => stream_filter_remove(thing('part')),
    fn() => stream_bucket_make_writeable(thing('part')),
    fn() => stream_context_set_option(pick([context(), stream()]), 'own', 'held', pick([stream(), new Mortal])),
    fn() => [stream_wrapper_unregister('own'), stream_wrapper_register('own', Wrapper::class)],
    fn() => keep('writer', XMLWriter::toStream(stream()))->writeElement('a', 'b'),
    fn() => thing('reader', fn() => XMLReader::fromStream(stream()))->{pick(['read', 'close'])}(),
];
