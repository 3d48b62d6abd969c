"""Makes PHP 5 programs from a seed, in the form of programs.py.

That dialect shares PHP 8's handlers, but converts and compares otherwise, so these programs mix scalars of all types.
Its errors are fatal, so only the places `<mixed>` may come to hold an array or an object, and no arithmetic reads them.
"""

import random
import re

from programs import choices, indented

HEAD = """<?php
class Box { static $shared = 1, $any; public $value = 2, $mixed; }
function show($value) { var_dump(is_string($value) ? substr($value, 0, 60) : $value); }
function same($value) { return $value; }
set_error_handler(function ($level, $message, $file, $line) { echo "{{$message} @$line}"; });
"""
START = "$box = new Box; $record = new stdClass; $list = array(1, '2', 'k' => 0.5); $alias = &$list[1]; $text = 'abc';"
DEEPEST = 4
STATEMENTS_A_BODY = 100

GRAMMAR = {
    "constant": choices("""
        0 ¦ 1 ¦ 7 ¦ (-3) ¦ 64 ¦ PHP_INT_MAX ¦ (-PHP_INT_MAX - 1) ¦ 0.0 ¦ 2.0 ¦ (-1.5) ¦ 1e19 ¦ INF ¦ NAN ¦ true ¦ false
        null ¦ '' ¦ '0' ¦ '7' ¦ '-2' ¦ '012' ¦ '1.5' ¦ '12e1' ¦ '1e30' ¦ '0x1A' ¦ ' 2' ¦ '2 ' ¦ '3x' ¦ 'a' ¦ 'k' ¦ 'Az'
    """),
    "local": choices("$a ¦ $b ¦ $c ¦ $alias"),
    "place": choices("""
        <local> ¦ <local> ¦ <local> ¦ <local> ¦ $list[<leaf>] ¦ $box->value ¦ $record->value ¦ Box::$shared
        $GLOBALS['c']
    """),
    "mixed": choices("$mixed ¦ $box->mixed ¦ Box::$any ¦ $record->mixed"),
    "leaf": choices("<constant> ¦ <local>"),
    "arithmetic": choices("+ ¦ - ¦ * ¦ / ¦ % ¦ ** ¦ . ¦ << ¦ >> ¦ & ¦ | ¦ ^"),
    "comparison": choices("< ¦ <= ¦ > ¦ >= ¦ == ¦ != ¦ === ¦ && ¦ xor"),
    "value": choices("""
        <leaf> ¦ <leaf> ¦ <place> ¦ <place> ¦ same(<leaf>) ¦ (<value> <arithmetic> <value>) ¦ (-<value>) ¦ (!<value>)
        (<value> <arithmetic> <value>) ¦ (<value> <comparison> <value>) ¦ (<value> <comparison> <value>)
        ((int) <value>) ¦ ((float) <value>) ¦ ((string) <value>) ¦ (<value> ?: <value>) ¦ "<local>-<local>"
        (<place>++) ¦ (--<place>) ¦ (<place> <arithmetic>= <value>) ¦ <place>[<value>] ¦ $text[<value>]
        isset(<place>[<value>]) ¦ empty($text[<value>]) ¦ array_key_exists(<value>, $list) ¦ <function>(<value>)
        min(<value>, <value>) ¦ max(<value>, <value>) ¦ in_array(<value>, array('a', 'k')) ¦ in_array(<value>, $list)
        substr(<value>, <value>) ¦ strpos(<value>, <value>) ¦ sprintf('%s:%d', <value>, <value>)
    """),
    "function": choices("strlen ¦ count ¦ ord ¦ chr ¦ abs ¦ sqrt ¦ trim ¦ is_numeric ¦ intval ¦ floor ¦ strtoupper"),
    "statement": choices("""
        show(<value>); ¦ show(<value>); ¦ show(<value>); ¦ <place> = <value>; ¦ <local> = <constant>;
        <local> = <constant>; ¦ <place> <arithmetic>= <value>; show(<local>); ¦ <place>++; ¦ --<place>;
        unset($list[<value>]); ¦ list($a, $b) = array(<value>, <value>); ¦ list($c) = <local>; ¦ <local> = &<place>;
        switch (<value>) { case 0: echo 'zero'; break; case 7: echo 'seven'; break; default: echo 'other'; }
        switch (<value>) { case 'a': echo 'a'; break; case 'k': echo 'k'; break; case '': echo 'none'; }
        foreach ($list as $b => $a) if (<value>) break;
        $mixed = $box->mixed = Box::$any = $record->mixed = <leaf>; <mixed><inside> = 'x'; <show mixed>
    """),
    "inside": choices("[0] ¦ [<leaf>] ¦ ->inner"),
    "show mixed": choices("var_dump($mixed, $box->mixed, Box::$any, $record->mixed);"),
}


def make(chance, kind, depth=0):
    template = chance.choice(GRAMMAR["leaf" if kind == "value" and depth >= DEEPEST else kind])
    return re.sub(r"<([a-z][a-z ]*)>", lambda match: make(chance, match[1], depth + 1), template)


def body(chance):
    return [START, *(make(chance, "statement") for _ in range(STATEMENTS_A_BODY)), "var_dump($list);"]


def generate(seed):
    """Returns the program's fixed start, and the lines of the rest."""
    chance = random.Random(seed)
    return HEAD, ["function run() {", *indented(body(chance)), "}", "run();", *body(chance)]
