<?php
// Makes the acts of a scene in tangles/ from the signatures of some extensions. What a call returns is kept by its
// class, and is passed to later calls.

class Heap {
    static array $slots = [];
    static ?string $typed = null;
}

/* A copy that is counted, and so can be freed under its user. */
function fresh(string $text) { return substr("$text.", 0, -1); }

class Word extends Mortal {
    function __construct(public $text = 'a') { meddle(); }
    function __toString() { meddle(); return fresh($this->text); }
    function __set($name, $value) { meddle(); }
}

class Extensions {
    private array $constants = [], $classes = [], $routines = [];

    /* `$words` gives choices, or a function that makes one, for each pattern of "function parameter". */
    function __construct(array $names, private array $words, string $left_out = '/^$/') {
        foreach ($names as $name) {
            $extension = new ReflectionExtension($name);
            array_push($this->constants, ...array_values(array_filter($extension->getConstants(), 'is_int')));
            array_push($this->routines, ...array_values($extension->getFunctions()));
            foreach ($extension->getClasses() as $class) {
                if ($class->implementsInterface(Throwable::class) || $class->isEnum()) continue;
                $this->classes[] = $class;
                array_push($this->constants, ...array_values(array_filter($class->getConstants(), 'is_int')));
                array_push($this->routines, ...array_filter($class->getMethods(ReflectionMethod::IS_PUBLIC),
                    fn($method) => $method->class === $class->name && !$method->isAbstract()));
            }
        }
        $this->routines = array_filter($this->routines, fn($routine) => !preg_match($left_out, self::name($routine)));
    }

    static function name(Reflector $routine) { return ltrim(($routine->class ?? '') . "::$routine->name", ':'); }

    /* Keeps an object under its class, its parents and its interfaces. */
    static function note($value) {
        if (is_object($value)) {
            foreach ([$value::class, ...class_parents($value), ...class_implements($value)] as $kind) keep($kind, $value);
        } elseif (is_array($value) || is_string($value) && strlen($value) < 4000) {
            keep(get_debug_type($value), $value);
            if (is_array($value) && is_object($element = pick($value))) self::note($element);
        }
        return $value;
    }

    static function any(string $kind) { return pick(array_filter(Run::$things[$kind] ?? [])); }

    function number() { return mt_rand(0, 3) ? mt_rand(0, 4) : pick([-1, 16, 32, pick($this->constants) ?? 0]); }
    function word() { return mt_rand(0, 2) ? fresh(pick(['a', 'b', '', '1'])) : self::any('string') ?? 'a'; }
    function object() { return self::any(pick($this->classes)?->name ?? ''); }

    function anything() {
        return match (mt_rand(0, 7)) {
            0, 1 => $this->number(),
            2, 3 => $this->word(),
            4, 5 => new Word,
            6 => [new Word, $this->word()],
            7 => $this->object(),
        };
    }

    function of_type(string $type) {
        return match ($type) {
            'int', 'float' => $this->number(),
            'bool', 'false' => (bool) mt_rand(0, 1),
            'null' => null,
            'string' => $this->word(),
            'array' => pick([self::any('array') ?? [], [], [$this->anything(), $this->anything()]]),
            'callable', 'Closure' => fn() => meddle() ?? $this->anything(),
            '', 'mixed', 'object' => $this->anything(),
            default => self::any($type),
        };
    }

    function argument(Reflector $routine, ReflectionParameter $parameter) {
        $choices = array_find($this->words, fn($_, $pattern) => preg_match("/$pattern/", self::name($routine) . " $parameter->name"));
        $value = match (true) {
            $choices instanceof Closure => $choices(),
            is_array($choices) => pick($choices),
            default => $this->of_type(pick(explode('|', ltrim((string) $parameter->getType(), '?')))),
        };
        return is_string($value) ? (mt_rand(0, 5) ? fresh($value) : new Word($value)) : $value;
    }

    function arguments(Reflector $routine) {
        $parameters = $routine->getParameters();
        $count = mt_rand($routine->getNumberOfRequiredParameters(), count($parameters) + 2 * $routine->isVariadic());
        for ($arguments = [], $at = 0; $at < $count; $at++) {
            $parameter = $parameters[$at] ?? array_last($parameters);
            if (!$parameter->isPassedByReference()) $arguments[] = $this->argument($routine, $parameter);
            elseif (mt_rand(0, 7)) $arguments[] = &Heap::$slots[mt_rand(0, 3)];
            else $arguments[] = &Heap::$typed;
        }
        return $arguments;
    }

    /* An object of the class, or of an heir that meddles as it goes, which no constructor has set up. */
    function blank(ReflectionClass $class) {
        if ($class->isFinal() || mt_rand(0, 1)) return $class->newInstanceWithoutConstructor();
        $heir = 'Heir' . md5($class->name);
        if (!class_exists($heir)) eval("class $heir extends $class->name { function __destruct() { meddle(); } }");
        return new ReflectionClass($heir)->newInstanceWithoutConstructor();
    }

    function call(Reflector $routine) {
        if ($routine instanceof ReflectionFunction) return self::note(($routine->name)(...$this->arguments($routine)));
        $class = $routine->getDeclaringClass();
        $subject = $routine->isStatic() ? $class->name : self::any($class->name);
        if ($routine->isConstructor() && $class->isInstantiable() && mt_rand(0, 2)) {
            if ($class->isFinal()) return self::note(new $class->name(...$this->arguments($routine)));
            $subject = self::note($this->blank($class));
        }
        return self::note([$subject, $routine->name](...$this->arguments($routine)));
    }

    function handle(?object $object) {
        $name = pick(new ReflectionObject($object)->getProperties())?->name ?? 'a';
        switch (mt_rand(0, 7)) {
        case 0: return self::note(clone $object);
        case 1: return [print_r($object, true), (array) $object, $object == self::any($object::class)];
        case 2: return self::note(unserialize(serialize($object)));
        case 3: return self::note($object->$name);
        case 4: return $object->$name = $this->anything();
        case 5: return self::note($object->getIterator());
        case 6: return self::note(self::any(Iterator::class)->{pick(['rewind', 'next', 'current', 'key'])}());
        }
        foreach ($object as $value) if (is_tired()) break; else meddle();
    }

    /* With hundreds of routines, a call would seldom meet the state that another left. So each seed keeps to a few. */
    function acts() {
        $few = fn() => Run::$favorites ??= array_map(fn() => pick($this->routines), range(0, mt_rand(2, 16)));
        return [
            ...array_fill(0, 12, fn() => $this->call(pick($few()))),
            fn() => $this->call(pick($this->routines)),
            fn() => $this->handle($this->object()),
            fn() => Heap::$slots[mt_rand(0, 3)] = $this->anything(),
        ];
    }
}
