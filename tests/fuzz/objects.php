<?php
// What the language, rather than a method, can do to an object of a built-in class. For calls.php.

/* An instance of a subclass, which has properties of its own, meddles, and may have skipped its constructor. */
function heir(string $class) {
    $parent = new ReflectionClass($class);
    if ($parent->isFinal() || $parent->isAbstract() || $parent->isReadOnly()) return instance($class);
    $members = ['public $a = 1; private $b; protected int $c;', 'public $a { get { disturb(); return 1; } set { disturb(); } }',
                'function __get($name) { disturb(); return []; } function __set($name, $value) { disturb(); }',
                'function __destruct() { disturb(); }', overrider($parent), overrider($parent)];
    $kind = array_rand($members);
    $heir = 'Heir' . md5($class . $members[$kind]);
    if (!class_exists($heir)) eval("class $heir extends $class { $members[$kind] }");
    return mt_rand(0, 3) ? construct(new ReflectionClass($heir)) : new ReflectionClass($heir)->newInstanceWithoutConstructor();
}

/* The source of a method that meddles, and then gives its parent's answer or any other. */
function overrider(ReflectionClass $parent) {
    $method = pick($parent->getMethods(ReflectionMethod::IS_PUBLIC) ?: [null]);
    if (!$method || $method->isFinal() || $method->isStatic() || $method->hasReturnType() || str_starts_with($method->name, '__')
        || array_any($method->getParameters(), fn($parameter) => $parameter->isPassedByReference())) return '';
    return "#[ReturnTypeWillChange] function $method->name(...\$all) {
        disturb();
        return mt_rand(0, 2) ? parent::$method->name(...\$all) : awkward(null, '');
    }";
}

/* A text that serialize() could have written for the class, but with awkward members. */
function forged(object $object) {
    $members = method_exists($object, '__serialize') ? $object->__serialize() : (array) $object;
    $members[mt_rand(0, 3) && $members ? array_rand($members) : 'a'] = awkward(null, '');
    return sprintf('O:%d:"%s"%s', strlen($object::class), $object::class, substr(serialize($members), 1));
}

function operate(object $object) {
    $declared = array_column(new ReflectionClass($object)->getProperties(), 'name');
    $name = fresh(pick([...$declared, ...array_map('strval', array_keys((array) $object)), 'a', 'd', '0']));
    $key = pick([0, 0, 1, -1, 'a', fresh('b'), null, 1.5, $object, new Meddler, []]);
    $value = mt_rand(0, 5) ? awkward(null, '') : $object;
    $turns = 5;
    $result = pick([
        function () use ($object, $turns) { foreach ($object as $k => $v) if (disturb() || !$turns--) break; },
        function () use ($object, $turns, $value) { foreach ($object as $k => &$v) if (($v = $value) && disturb() || !$turns--) break; },
        function () use ($object, $turns) { foreach ($object as $v) foreach ($object as $w) if (!$turns--) return $w; },
        fn() => ($walk = (fn() => yield from $object)())->current() ? $walk : null,
        fn() => [...new LimitIterator(new IteratorIterator($object), 0, $turns)],
        fn() => $object->$name,
        fn() => $object->$name = $value,
        fn() => $object->$name[$key] = $value,
        fn() => $object->$name->a = $value,
        fn() => $object->$name .= $value,
        fn() => $object->$name++,
        fn() => $object->$name ??= $value,
        fn() => $object->$name = &$GLOBALS['cells'][],
        fn() => $GLOBALS['cells'][] = &$object->$name,
        fn() => [isset($object->$name[$key]), empty($object->$name), property_exists($object, $name)],
        function () use ($object, $name) { unset($object->$name); },
        fn() => $object[$key],
        fn() => $object[$key] = $value,
        fn() => $object[] = $value,
        fn() => $object[$key][] = $value,
        fn() => $object[$key]->a = $value,
        fn() => $object[$key] .= $value,
        fn() => $object[$key]++,
        fn() => $GLOBALS['cells'][] = &$object[$key],
        fn() => [isset($object[$key][0]), empty($object[$key]), $object[$key] ?? 1],
        function () use ($object, $key) { unset($object[$key][0], $object[$key]); },
        fn() => [$a, [$b]] = $object,
        fn() => settype($object, pick(['bool', 'int', 'float', 'string', 'array'])),
        fn() => [$object == $value, $value < $object, $object <=> instance($object::class), $object == clone $object],
        fn() => $object + 1,
        fn() => $object($value),
        fn() => clone $object,
        fn() => clone($object, [$name => $value]),
        fn() => pick(['print_r', 'var_dump', 'var_export', 'debug_zval_dump', 'json_encode', 'get_object_vars', 'count',
                      'get_mangled_object_vars', 'http_build_query', 'WeakReference::create'])($object),
        fn() => pick(['reset', 'end', 'next', 'prev', 'current', 'key'])($object),
        fn() => pick(['array_walk', 'array_walk_recursive'])($object, fn(&$member) => [$member = $value, disturb()]),
        fn() => array_column([$object], $name, $name),
        fn() => new ArrayObject($object),
        fn() => (string) new ReflectionObject($object),
        fn() => new ReflectionProperty($object, $name)->getValue($object),
        fn() => new ReflectionProperty($object, $name)->setRawValue($object, $value),
        fn() => unserialize(serialize($object)),
        fn() => unserialize(forged($object)),
        fn() => $object::__set_state([$name => $value] + (array) $object),
        fn() => gc_collect_cycles(),
    ])();
    if (is_object($result)) $GLOBALS['made'][] = $result;
}
