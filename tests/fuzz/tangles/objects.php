<?php
// Lazy objects, weak maps, and the objects that something keeps without owning them.

#[AllowDynamicProperties]
class Box extends Mortal {
    public $plain;
    public ?object $typed = null;
    public $hooked { get { meddle(); return $this->hooked; } set { meddle(); $this->hooked = $value; } }
    function __clone() { meddle(); }
    function __destruct() { if (!mt_rand(0, 4) && !is_tired()) keep('object', $this); meddle(); }
}

class Closer {
    public $context;
    function stream_open() { return true; }
    function stream_close() { meddle(); }
}

function object() { return thing('object', fn() => new Box); }
function map() { return thing('map', fn() => new WeakMap); }
function name() { return pick(['plain', 'typed', 'hooked', 'dynamic']); }
function mirror() { return new ReflectionClass(Box::class); }
function initializer() { return function ($box) { meddle(); $box->plain = anything(); }; }
function factory() { return fn() => meddle() ?? pick([object(), new Box]); }

function anything() {
    global $document, $statement;
    return match (mt_rand(0, 13)) {
        0 => map(),
        1 => [object(), object()],
        2 => new Mortal,
        3 => WeakReference::create(pick([object(), $document])),
        4 => map()->getIterator(),
        5 => (fn() => 1)->bindTo(object()),
        6, 7 => fopen('closer://', 'r'),
        8 => $document->documentElement->childNodes[mt_rand(0, 1)],
        9 => $statement->execute() ? $statement->fetch(PDO::FETCH_LAZY) : null,
        default => object(),
    };
}

stream_wrapper_register('closer', Closer::class);
$document = new DOMDocument;
$document->loadXML('<a><b/><c/></a>');
$statement = new PDO('sqlite::memory:')->prepare('select 1 as plain');

return [
    fn() => keep('object', anything()),
    fn() => keep('object', anything()),
    fn() => keep('object', clone object()),
    fn() => keep('object', new ArrayObject(object())),
    fn() => keep('object', object()->get()),
    fn() => [object()->next(), object()->current(), object()->key()],
    fn() => object()->{name()} = anything(),
    fn() => object()->{name()}[] = anything(),
    fn() => object()[name()] = anything(),
    fn() => [object() == object(), (array) object(), get_object_vars(object())],
    fn() => [print_r(object(), true), json_encode(object()), serialize(object())],
    function () { $box = object(); $box->plain = &object()->{name()}; },
    function () { $box = new Box; $box->plain = [$box, anything(), $key = anything()]; map()[$key] = anything(); },
    function () { unset(object()->{name()}); },
    function () { $box = object(); array_walk($box, fn(&$value) => meddle()); },
    function () { foreach (object() as $key => $value) meddle(); },
    function () { foreach (object() as $key => &$value) meddle(); },

    fn() => map()[anything()] = anything(),
    fn() => map()[object()] = anything(),
    fn() => map()[object()][] = anything(),
    fn() => keep('map', clone map()),
    function () { unset(map()[object()]); },
    function () { foreach (map() as $key => &$value) $value = meddle() ?? anything(); },

    fn() => keep('object', mirror()->newLazyGhost(initializer())),
    fn() => keep('object', mirror()->newLazyProxy(factory())),
    fn() => mirror()->resetAsLazyGhost(object(), initializer(), pick([0, ReflectionClass::SKIP_DESTRUCTOR])),
    fn() => mirror()->resetAsLazyProxy(object(), factory()),
    fn() => mirror()->{pick(['initializeLazyObject', 'markLazyObjectAsInitialized'])}(object()),
    fn() => mirror()->getProperty(name())->setRawValueWithoutLazyInitialization(object(), anything()),
];
