--TEST--
Binding and unsetting a property respect its type, its magic and its hooks, also once its slot is known
--FILE--
<?php
ini_set("zend.exception_ignore_args", 1);
class Subject
{
    public $plain = 1;
    public int $number = 1;
    public mixed $anything = 1;
    public function __construct(public readonly int $fixed = 1) {}
    public function __get($name) { return "magic $name"; }
    public function dropFixed() { unset($this->fixed); }
    public function bindOwn(&$variable) { $this->plain = &$variable; $this->number = &$variable; }
}
class Hooked extends Subject
{
    public $plain = 1 { set => $value; }
}
class Noisy
{
    public function __destruct() { echo '~'; }
}

$cases = [
    'a reference learns the type' => function ($o) { $alias = &$o->number; $alias = 'text'; },
    'and forgets it after unset' => function ($o) { $alias = &$o->number; unset($o->number); return $alias = 'text'; },
    'binding converts' => function ($o) { $text = '12'; $o->bindOwn($text); return $text; },
    'mixed is a type' => function ($o) { $o->anything = &$o->number; $o->number = 2; $alias = &$o->anything; $alias = '3'; },
    'unset wakes __get' => function ($o) { $o->plain = 2; unset($o->plain); return $o->plain; },
    'readonly stays' => function ($o) { $o->dropFixed(); },
    'the old value dies' => function ($o) { $o->plain = new Noisy; $o->plain = &$other; echo '.'; },
    'also in unset' => function ($o) { $o->plain = new Noisy; unset($o->plain); echo '.'; },
];
foreach ([Subject::class, Hooked::class] as $class) {
    foreach ($cases as $title => $case) {
        $outcomes = [];
        for ($turn = 0; $turn < 3; $turn++) {
            try {
                $outcomes[] = var_export($case(new $class), true);
            } catch (Error $error) {
                $outcomes[] = $error->getMessage();
            }
        }
        echo "$class, $title: ", implode(' / ', array_unique($outcomes)), "\n";
    }
}
--EXPECT--
Subject, a reference learns the type: Cannot assign string to reference held by property Subject::$number of type int
Subject, and forgets it after unset: 'text'
Subject, binding converts: 12
Subject, mixed is a type: Cannot assign string to reference held by property Subject::$number of type int and property Subject::$anything of type mixed, as this would result in an inconsistent type conversion
Subject, unset wakes __get: 'magic plain'
Subject, readonly stays: Cannot unset readonly property Subject::$fixed
~.~.~.Subject, the old value dies: NULL
~.~.~.Subject, also in unset: NULL
Hooked, a reference learns the type: Cannot assign string to reference held by property Subject::$number of type int
Hooked, and forgets it after unset: 'text'
Hooked, binding converts: Indirect modification of Hooked::$plain is not allowed
Hooked, mixed is a type: Cannot assign string to reference held by property Subject::$number of type int and property Subject::$anything of type mixed, as this would result in an inconsistent type conversion
Hooked, unset wakes __get: Cannot unset hooked property Hooked::$plain
Hooked, readonly stays: Cannot unset readonly property Subject::$fixed
~~~Hooked, the old value dies: Cannot assign by reference to overloaded object
~~~Hooked, also in unset: Cannot unset hooked property Hooked::$plain
