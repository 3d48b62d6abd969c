<?php
// Calls one built-in function, or the methods of one class, with awkward arguments of the declared types.
// call_builtins.py appends the call of try_builtin().
class Meddler implements Countable, JsonSerializable {
    public $self;
    function __get($name) { disturb(); return fresh('a'); }
    function __isset($name) { disturb(); return true; }
    function __debugInfo() { disturb(); return []; }
    function __serialize() { disturb(); return []; }
    function jsonSerialize(): mixed { disturb(); return 1; }
    function __toString() { disturb(); return 'a'; }
    function __invoke(...$arguments) { disturb(); return pick([0, 1, -1, 'a', [], null, true, new Mortal]); }
    function count(): int { disturb(); return 2; }
}

class Mortal {
    function __toString() { return 'a'; }
    function __destruct() { disturb(); }
}

function pick(array $choices) { return $choices[mt_rand(0, count($choices) - 1)]; }

/* A string that is freed with its last owner, which a literal is not. */
function fresh(string $text) { return substr("$text.", 0, -1); }

/* Makes each element a reference that disturb() can clear, although the array itself is the callee's own. */
function exposed(array $array) {
    foreach (array_keys($array) as $key) $GLOBALS['cells'][] = &$array[$key];
    return $array;
}

function fragile(int $depth = 0) {
    $options = ['a', 'options', 'flags', 'filter', 'default', 'regexp', 'allowed_classes', 'http', 'path', 'x', 'level'];
    $is_list = mt_rand(0, 2);
    for ($array = [], $count = mt_rand(2, 5); $count > 0; $count--) {
        $array[$is_list ? count($array) : fresh(pick($options))] = match (mt_rand(0, $depth < 2 ? 6 : 3)) {
            0, 1 => fresh(pick(['ab', '/a/', 'a b c', '12', 'UTF-8', 'Meddler'])),
            2 => new Meddler,
            3 => mt_rand(0, 1) ? new Meddler : new Mortal,
            4 => (object) fragile($depth + 1),
            5, 6 => fragile($depth + 1),
        };
    }
    return exposed($array);
}

/* What a callback may do in the middle of a call: change the arguments, close them, or use the object again. */
function disturb() {
    static $depth = 0;
    global $arguments, $subject;
    if ($depth || !$GLOBALS['is_trying']) return;
    if (Fiber::getCurrent() && mt_rand(0, 1)) Fiber::suspend();
    $depth++;
    try {
        foreach (array_keys($arguments) as $key) {
            if (is_resource($arguments[$key]) && mt_rand(0, 1)) pick(['fclose', 'fclose', 'fgets', 'fflush', 'rewind'])($arguments[$key]);
            if (mt_rand(0, 1)) $arguments[$key] = null;
        }
        if (!mt_rand(0, 7) && is_resource($GLOBALS['filter'] ?? null)) stream_filter_remove($GLOBALS['filter']);
        if (!mt_rand(0, 3) && session_status() == PHP_SESSION_ACTIVE) pick(['session_abort', 'session_destroy', 'session_commit'])();
        $spares_some = mt_rand(0, 1);
        foreach (array_keys($GLOBALS['cells']) as $key) {
            if (!$spares_some || mt_rand(0, 1)) $GLOBALS['cells'][$key] = pick([null, 1, 'a', []]);
        }
        if ($subject) call_method(mt_rand(0, 2) ? $subject : pick($GLOBALS['made'] ?: [$subject]));
        if (!mt_rand(0, 5)) array_pop($GLOBALS['made']);
        if (!mt_rand(0, 3)) throw new Exception;
    } finally {
        $depth--;
    }
}

/* A stream wrapper and a session handler, whose every method meddles. */
class Source implements SessionHandlerInterface {
    public $context;
    private $pieces = ['<a b="c">', "d,e\n", '<f/></a>'];
    function __call($name, $arguments) {
        disturb();
        return mt_rand(0, 15) ? match ($name) {
            'stream_read', 'dir_readdir' => array_shift($this->pieces) ?? false,
            'stream_write' => strlen($arguments[0]),
            'stream_eof' => !$this->pieces,
            'stream_tell' => 0,
            'stream_stat', 'url_stat' => ['size' => 20, 'mode' => 0100644],
            'stream_cast' => fopen('file', 'c+'),
            default => true,
        } : awkward(null, '');
    }
    function open($path, $name): bool { return disturb() ?? true; }
    function close(): bool { return disturb() ?? true; }
    function read($id): string { return disturb() ?? 'a|O:6:"Mortal":0:{}'; }
    function write($id, $data): bool { return disturb() ?? true; }
    function destroy($id): bool { return disturb() ?? true; }
    function gc($age): int { return disturb() ?? 1; }
}

class Sieve extends php_user_filter {
    function onCreate(): bool { return disturb() ?? true; }
    function onClose(): void { disturb(); }
    function filter($in, $out, &$consumed, $closing): int {
        array_push($GLOBALS['arguments'], pick([$in, $out, $this->stream]));
        while ($bucket = disturb() ?? stream_bucket_make_writeable($in)) stream_bucket_append($out, $GLOBALS['made'][] = $bucket);
        return pick([PSFS_PASS_ON, PSFS_PASS_ON, PSFS_FEED_ME, PSFS_ERR_FATAL]);
    }
}

stream_wrapper_register('source', Source::class);
stream_filter_register('sieve', Sieve::class);

function stream() {
    $stream = fopen(pick(['php://memory', 'php://temp/maxmemory:4', 'file', 'source://a', 'source://a']), 'w+');
    fwrite($stream, "a,b\n\"c\n");
    rewind($stream);
    if (!mt_rand(0, 2)) $GLOBALS['filter'] = stream_filter_append($stream, pick(['sieve', 'sieve', 'string.rot13', 'zlib.deflate']));
    return $stream;
}

function instance(string $class) {
    $document = function () { ($document = new DOMDocument)->loadXML('<a xmlns:n="u" n:b="c">t<d id="1"/><!--e--></a>'); return $document; };
    $made = array_filter($GLOBALS['made'], fn($object) => $object instanceof $class);
    if ($made && mt_rand(0, 2)) return pick(array_values($made));
    return $GLOBALS['made'][] = match ($class) {
        'Traversable', 'Iterator', 'RecursiveIterator' => new RecursiveArrayIterator([1, [2, 3], 'k' => []]),
        'DateTimeInterface', 'DateTime' => new DateTime(pick(['now', '@-99999999999999', '9999-12-31 EST'])),
        'DateTimeZone' => new DateTimeZone(pick(['UTC', '+01:30', 'Europe/Paris', 'EDT'])),
        'DateInterval' => new DateInterval(pick(['P1D', 'PT0S', 'P99999999999Y'])),
        'DOMDocument' => $document(),
        'DOMNode', 'DOMElement' => $document()->documentElement,
        'DOMText', 'DOMCharacterData' => $document()->documentElement->firstChild,
        'DOMAttr' => $document()->documentElement->attributes[0],
        'SimpleXMLElement' => simplexml_import_dom($document()),
        'XMLReader' => XMLReader::fromString($document()->saveXML()),
        'XMLWriter' => xmlwriter_open_memory(),
        'XMLParser' => xml_parser_create(),
        'GdImage' => pick(['imagecreate', 'imagecreatetruecolor'])(3, 2),
        'HashContext' => hash_init(pick(hash_algos())),
        'DeflateContext' => deflate_init(ZLIB_ENCODING_RAW),
        'InflateContext' => inflate_init(ZLIB_ENCODING_RAW),
        'CurlHandle' => curl_init(),
        'CurlMultiHandle' => curl_multi_init(),
        'PDO' => new PDO('sqlite::memory:'),
        'PDOStatement' => instance('PDO')->query('SELECT 1 AS a, 2 UNION SELECT 3, NULL'),
        'SQLite3' => new SQLite3(':memory:'),
        'SQLite3Stmt' => instance('SQLite3')->prepare('SELECT ?'),
        'SQLite3Result' => instance('SQLite3Stmt')->execute(),
        'Closure' => (new Meddler)(...),
        'Generator' => wander(new Mortal),
        'Fiber' => new Fiber(function ($local = new Mortal) { while (mt_rand(0, 3)) mt_rand(0, 1) ? Fiber::suspend(new Mortal) : disturb(); }),
        default => mt_rand(0, 5) ? construct(new ReflectionClass($class)) : new ReflectionClass($class)->newInstanceWithoutConstructor(),
    };
}

function wander(Mortal $local) {
    try {
        while ($turn = mt_rand(0, 4)) match ($turn) {
            1 => yield new Mortal => new Mortal,
            2 => yield from pick([wander(new Mortal), instance('Generator'), [new Mortal], instance('Iterator')]),
            3 => yield from instance('Generator'),
            4 => disturb(),
        };
    } finally {
        disturb();
    }
    return new Mortal;
}

function construct(ReflectionClass $class) {
    if ($class->isEnum()) return pick($class->name::cases());
    return $class->newInstanceArgs($class->getConstructor() ? arguments_for($class->getConstructor()) : []);
}

function awkward(?ReflectionType $type, string $name) {
    if ($type instanceof ReflectionUnionType) $type = pick($type->getTypes());
    $kind = $type?->getName() ?? (preg_match('/stream|handle|file|from|^to$/', $name) ? 'stream' : 'mixed');
    if ($kind === 'string' && preg_match('/file|path|uri|directory/', $name) && mt_rand(0, 1)) return 'source://a';
    if ($kind === 'mixed') $kind = pick(['int', 'float', 'string', 'array', 'object', 'bool', 'null', 'stream']);
    $ring = [1];
    $ring[] = &$ring;
    return match ($kind) {
        'int' => pick([0, 1, 1, 2, 3, 4, 8, 16, -1, -2, 255, 65536, 2 ** 31 - 1, 2 ** 31, -2 ** 31, 2 ** 32, PHP_INT_MAX, PHP_INT_MIN]),
        'float' => pick([0.0, -0.5, 2.5, 1e19, -1e308, 5e-324, INF, NAN]),
        'string' => pick(['', 'a', 'a', "\0", "é\xff\xc3", '-1', '1.5', '%s%1$*d', '/(a)|/', 'file', 'source://a', 'php://filter/sieve/resource=source://a', '.', 'UTF-8', 'md5', 'r+', 'Meddler',
                          'self', 'n:b', '<a>&b;', "a\r\n", str_repeat('ab ', 90), str_repeat('k', mt_rand(16, 32)), new Meddler]),
        'array', 'iterable' => mt_rand(0, 1) ? fragile() : pick([[], [1, 2, 3], ['b' => 'a', 5 => 1.5, 'c' => null], [[1], ['a' => []]], $ring, range(0, 20),
                                     [PHP_INT_MAX => 'a'], [new Meddler, new Meddler, 'a'], [PHP_INT_MIN, PHP_INT_MAX, NAN, 0]]),
        'object' => pick([new Meddler, new Mortal, new Mortal, new ArrayObject([1]), (object) [1], (object) fragile(), new ArrayObject(fragile()), strlen(...)]),
        'callable' => mt_rand(0, 1) ? new Meddler : exposed([new Meddler, fresh('__invoke')]),
        'bool' => (bool) mt_rand(0, 1),
        'true', 'false', 'null' => constant($kind),
        'stream' => stream(),
        default => instance($kind),
    };
}

function arguments_for(ReflectionFunctionAbstract $function) {
    $parameters = $function->getParameters();
    if ($function->isVariadic()) $parameters[] = end($parameters);
    $count = mt_rand($function->getNumberOfRequiredParameters(), count($parameters));
    return array_map(fn($parameter) => awkward($parameter->getType(), $parameter->name), array_slice($parameters, 0, $count));
}

function call(callable $callable, ReflectionFunctionAbstract $function) {
    global $arguments;
    $arguments = arguments_for($function);
    $result = $callable(...$arguments);
    if (is_object($result)) $GLOBALS['made'][] = $result;
}

function call_method(object $object) {
    $method = pick(new ReflectionClass($object)->getMethods(ReflectionMethod::IS_PUBLIC) ?: [null]);
    if ($method && mt_rand(0, 1)) call([$object, $method->name], $method);
    else operate($object);
}

/* Calls may end in another order than they began, or never, once a callback has suspended them. */
function interleave(Closure $call) {
    static $fibers = [];
    $slot = mt_rand(0, 2);
    $fiber = $fibers[$slot] ?? null;
    if (mt_rand(0, 3) && $fiber?->isSuspended()) $fiber->resume();
    else ($fibers[$slot] = new Fiber($call))->start();
}

function try_builtin(string $name, int $seed) {
    global $arguments, $made, $cells, $is_trying;
    [$arguments, $made] = [[], []];
    mt_srand($seed);
    set_error_handler(fn() => mt_rand(0, 3) || disturb());
    $call = function_exists($name)
        ? fn() => call($name, new ReflectionFunction($name))
        : fn() => call_method($GLOBALS['subject'] = mt_rand(0, 9) ? instance($name) : $GLOBALS['made'][] = heir($name));
    for ($round = function_exists($name) ? 40 : 400; $round > 0; $round--) {
        try {
            [$cells, $is_trying] = [[], true];
            if (str_starts_with($name, 'session_') && mt_rand(0, 1)) session_set_save_handler(new Source, false) && session_start();
            $seed % 2 ? $call() : interleave($call);
        } catch (Throwable $thrown) {
        }
        [$is_trying, $thrown] = [false, null];
    }
}
