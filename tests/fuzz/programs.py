"""Makes PHP programs from a seed. They end by themselves, and print all that they compute, warn of and destruct.

The grammar is a table of templates, in which <kind> stands for something of that kind. A variable's name tells the type
that it usually holds. A body's `wildness` is how often it gets another, so that some bodies are as regular as real code
and others take every slow path.
"""

import random
import re
from pathlib import Path

PRELUDE = (Path(__file__).parent / "prelude.php").read_text().removeprefix("<?php\n")
TYPES = ("int", "float", "string", "array", "object", "bool")
DECLARED = {"int": "int", "float": "float", "string": "string", "array": "array", "object": "Base", "bool": "bool"}
LOCALS = {
    "int": ["$i0", "$i1", "$i2"],
    "float": ["$f0", "$f1"],
    "string": ["$s0", "$s1"],
    "array": ["$a0", "$a1"],
    "object": ["$o0", "$o1"],
    "bool": ["$b0"],
    "any": ["$m0", "$m1"],
}
RECORD = "$record = (object) ['i' => 1, 'f' => 0.5, 's' => 'a', 'a' => [1]];"
DEEPEST_EXPRESSION = 3
DEEPEST_STATEMENT = 3
CALLS_A_BODY = 3


def choices(text):
    return re.split(r" +¦ +|\s*\n\s*", text.strip())


CONSTANTS = {
    "int": choices("0 ¦ 1 ¦ 2 ¦ 3 ¦ (-1) ¦ 7 ¦ 64 ¦ 255 ¦ 1 ¦ 2 ¦ THREE ¦ Base::LIMIT ¦ <edge>"),
    "float": choices("0.0 ¦ (-0.0) ¦ 0.5 ¦ 2.0 ¦ (-1.5) ¦ 0.1 ¦ 3.25 ¦ 1e19 ¦ 1e308 ¦ INF ¦ NAN"),
    "string": choices("'' ¦ 'a' ¦ 'k' ¦ 'abc' ¦ 'Az' ¦ '0' ¦ '1' ¦ '12' ¦ '1.5' ¦ '1e1' ¦ ' 2' ¦ '3x' ¦ WORD"),
    "array": choices("[] ¦ [1, 2, 3] ¦ ['k' => 1, 'a' => 'b'] ¦ [[1], [2, 3]] ¦ [2 => 0.5, 0 => null] ¦ PAIR"),
    "object": choices("(new Base(<id>)) ¦ (new Loud(<id>)) ¦ (new Loud(<id>)) ¦ (new Magic(<id>)) ¦ Loud::make(<id>)"),
    "bool": choices("true ¦ false"),
    "any": choices("null ¦ null ¦ Level::Low ¦ $undefined ¦ 1 ¦ 'a'"),
}

# What may be written to, beside a local.
PLACES = {
    "int": choices("""
        <object local>->i ¦ Base::$total ¦ <array local>[<key>] ¦ <array local>[<key>] ¦ <object local>::$total
        noted(<object>)->i ¦ $GLOBALS['i0'] ¦ $record->i ¦ <object local>->{strtolower('I')}
    """),
    "float": choices("<object local>->f ¦ <array local>[<key>] ¦ $record->f"),
    "string": choices("<object local>->s ¦ <array local>[<key>] ¦ Loud::$shared ¦ $record->{trim(' s')}"),
    "array": choices("<object local>->a ¦ Base::$list ¦ <array local>['inner'] ¦ $record->a ¦ noted(<object>)->a"),
    "object": choices("<object local>->o ¦ <object local>->m"),
    "bool": choices("<array local>[<key>]"),
    "any": choices("""
        <object local>-><property> ¦ <object local>->a[<key>] ¦ <array local>[<key>] ¦ <array local>[<key>][<key>]
        <class>::$shared ¦ Base::$list[<key>] ¦ $m0[<key>] ¦ $GLOBALS['m1'] ¦ <local> ¦ <local> ¦ <local>
        $record-><property> ¦ noted(<object>)-><property> ¦ <class>::$shared->m
    """),
}

# What gives a value of any type, for which T stands.
GENERIC = choices("""
    (<T place> = <T>) ¦ (<bool> ? <T> : <T>) ¦ (<T> ?: <T>) ¦ (<any place> ?? <T>) ¦ (<T place> ??= <T>) ¦ noted(<T>)
    change(<T place>, <T>) ¦ <T place> ¦ <T place> ¦ <T call> ¦ <T call> ¦ (@<T>) ¦ [<T>, <T>][<int> & 1]
    (match (<key>) { 0, 1 => <T>, 'a', 'k' => <T>, default => <T> }) ¦ (fn() => <T local>)()
""")

EXPRESSIONS = {
    "int": choices("""
        (<int> <arithmetic> <int>) ¦ (<int> <arithmetic> <int>) ¦ (<int> <arithmetic> <int>) ¦ (<int> <bitwise> <int>)
        (<int> % <int>) ¦ (<int> % 7) ¦ (<int> << (<int> & 63)) ¦ (<int> >> <int constant>) ¦ (-<int>) ¦ (~<int>)
        (<int place>++) ¦ (<int place>--) ¦ (++<int place>) ¦ (--<int place>) ¦ (<int place> <arithmetic>= <int>)
        strlen(<string>) ¦ count(<array>) ¦ ord(<string>) ¦ abs(<int>) ¦ min(<int>, <int>) ¦ max(<int>, <int>)
        intdiv(<int>, <int>) ¦ ((int) <any>) ¦ ((int) <float>) ¦ (<any> <=> <any>) ¦ (<int> ** 2) ¦ <class>::LIMIT
        intval(<any>) ¦ ((int) in_array(<key>, [1, 'a', '2'], true)) ¦ ((int) in_array(<key>, ['a', 'k', '']))
        ((int) strpos(<string>, <string>)) ¦ ((int) strpos(<string>, 'a', <int> & 1))
        twice(<int>) ¦ fib(<int> & 3) ¦ counter() ¦ <object>->number() ¦ <object>->i ¦ <object>->hooked ¦ <object>->id
    """),
    "float": choices("""
        (<float> <arithmetic> <float>) ¦ (<float> <arithmetic> <int>) ¦ (<int> <arithmetic> <float>) ¦ (<int> / <int>)
        (<float> / <float>) ¦ (-<float>) ¦ sqrt(<float>) ¦ abs(<float>) ¦ min(<float>, <int>) ¦ max(<float>, <float>)
        ((float) <any>) ¦ floor(<float>) ¦ half(<int>) ¦ (<float place> <arithmetic>= <float>) ¦ (<float place>++)
    """),
    "string": choices("""
        (<string> . <string>) ¦ (<string> . <int> . <string>) ¦ (<any> . <any>) ¦ "<local>-<int local>" ¦ "<local>"
        "a{<string place>}b{<int place>}" ¦ (<string place> .= <string>) ¦ <string local>[<key>] ¦ ((string) <any>)
        chr(<int> & 63 | 64) ¦ substr(<string>, <int>, 2) ¦ strtoupper(<string>) ¦ gettype(<any>) ¦ <object>::class
        substr(<string>, <int>) ¦ substr(<string>, <int>, <int>) ¦ trim(<string>) ¦ strtolower(<string>)
        label(<string>) ¦ label(number: <int>, text: <string>) ¦ label(<string>, <int>, ...[<any>, <any>])
        sprintf('%s:%d', <string>, <int>) ¦ (<string> |> strrev(...)) ¦ call_user_func('trim', <string>)
    """),
    "array": choices("""
        [<any>, <any>] ¦ [<int>, <int>, <int>] ¦ ['k' => <any>, 'a' => <any>] ¦ [<key> => <any>, <any>] ¦ [&<local>]
        [...<array>, <any>] ¦ (<array> + <array>) ¦ ((array) <any>) ¦ array_slice(<array>, 1) ¦ range(0, <int> & 3)
        array_map(fn($m0) => <any>, [<any>, <any>]) ¦ array_reverse(<array>) ¦ array_keys(<array>)
        compact('m0', 'i1') ¦ ((array) $record) ¦ array_map('trim', [<any>, <int>])
    """),
    "object": choices("""
        (new <class>(<id>, <any>)) ¦ (clone <object>) ¦ <object>->with(<any>) ¦ <object local>::make(<id>)
        (new Loud(m: <any>, id: <id>))
    """),
    "bool": choices("""
        (<int> <comparison> <int>) ¦ (<int> <comparison> <int>) ¦ (<float> <comparison> <float>) ¦ (!<any>)
        (<int> <comparison> <float>) ¦ (<string> <comparison> <string>) ¦ (<any> <comparison> <any>) ¦ (!<bool>)
        (<bool> && <bool>) ¦ (<bool> || <any>) ¦ (<bool> xor <bool>) ¦ isset(<any place>) ¦ empty(<any place>)
        isset(<string local>[<key>]) ¦ <test>(<any>) ¦ <test>(<local>) ¦ (<local> instanceof <class>) ¦ ((bool) <any>)
        array_key_exists(<key>, <array>) ¦ in_array(<any>, ['a', 1, '12'], <bool constant>) ¦ (<local> === null)
        in_array(<any>, <array>) ¦ in_array(<any>, <array>, <bool>) ¦ is_numeric(<any>) ¦ property_exists(<object>, 'm')
        is_resource(<any>) ¦ class_exists(<string>) ¦ class_exists(<string>, false)
        str_contains(<string>, <string>) ¦ str_starts_with(<string>, <string>) ¦ str_ends_with(<string>, <string>)
    """),
    "any": choices("""
        <array>[<key>] ¦ <object>-><property> ¦ $m0?->m ¦ <object>?->o?->get() ¦ <object>->get() ¦ $c0(<any>)
        array_pop(<array place>) ¦ array_shift(<array place>) ¦ next(<array place>) ¦ element(<array local>, <key>)
        (<any> <arithmetic> <any>) ¦ <object local>[<key>] ¦ (<local>++) ¦ (--<local>) ¦ current(<array>)
    """),
}

STATEMENTS = choices("""
    <assignment> ¦ <assignment> ¦ <assignment> ¦ <assignment> ¦ <assignment> ¦ <assignment> ¦ <leap> ¦ <leap> ¦ <any>;
    show(<any>); ¦ show(<local>, <int>); ¦ echo <string>, <int>; ¦ <int place>++; ¦ --<int place>; ¦ <any call>;
    <int place> <arithmetic>= <int>; ¦ <int place> <bitwise>= <int>; ¦ <float place> <arithmetic>= <float>;
    <int local> <arithmetic>= <int>; ¦ <float local> /= <float>; ¦ <string place> .= <string>; ¦ $s0 = $s0 . <any>;
    <array place>[] = <any>; ¦ <array place>[<key>] = <any>; ¦ <array local>[<key>][] = <any>;
    <array place>[][<key>] = <any>;
    [<any place>, <any place>] = <array>; ¦ ['k' => <any local>, 1 => [<local>]] = <array>; ¦ [$i0, $i1] = [$i1, $i0];
    <object local>-><property> = <any>; ¦ <object local>[<key>] = <any>; ¦ unset(<array place>[<key>]); ¦ $o1 = $o0;
    <int place> %= <int>; ¦ <any place> /= <any>; ¦ <array place> += <array>; ¦ show(<any place> <arithmetic>= <any>);
    <object local>->hooked += <int>; ¦ new Loud(<id>); ¦ <object>->with(<any>)->get();
    $c0 = fn($m0) => <inner>; ¦ $c0 = noted(...); ¦ $s1[<int> & 7] = <string>; ¦ array_push(<array place>, <any>);
""")

# What keeps a compiler from knowing a variable's type. Only some bodies have them.
ALIASING = choices("""
    <local> = &<any place>; ¦ <any place> = &<local>; ¦ $i1 = &<int place>; ¦ $a1 = &<array place>; ¦ $s1 = &$s0;
    <array local>[] = &<local>; ¦ [&$m0] = <array local>; ¦ $m0 = &element(<array local>, <key>); ¦ unset(<local>);
    unset(<object local>-><property>); ¦ global <local>; ¦ ${'i' . (<int> & 1)} = <any>; ¦ extract(['i0' => <any>]);
    show(compact('i0', 's0')); ¦ eval('$f0 = $s0;'); ¦ settype(<local>, 'string');
    preg_match('/./', <string>, <local>); ¦ $m0 = &<array place>[]; ¦ unset($record-><property>);
    $c0 = function ($value) use (&$i0, &$a0, $s0) { $i0 = $value; $a0[] = $s0 .= 'c'; return $s0; };
""")

# Between two of their lines come statements. N stands for the depth, so that no statement can change a loop's counter.
LOOPS = choices("""
    for ($kN = 0; $kN < 3; $kN++) { … }
    for ($kN = 3, $nN = <int> & 1; $kN > $nN; --$kN) { $i2 = $kN; … }
    for ($kN = 0, $nN = <int> & 3; $kN < $nN; $kN++) { <int local> += $kN; … }
    for ($kN = PHP_INT_MAX - 1, $nN = 0; $nN++ < 3; $kN++) { $i2 = $kN; … }
    $kN = 0; while ($kN++ < 3 && <bool>) { … }
    $kN = 0; do { … } while (++$kN < 2);
    $kN = 0; foreach (<array> as <local>) { if (++$kN > 3) break; … }
    $kN = 0; foreach (<array local> as <any local> => <any place>) { if (++$kN > 3) break; … }
    $kN = 0; foreach (<array place> as $m1 => &$m0) { if (++$kN > 4) break; … }
    $kN = 0; foreach (<object> as $s1 => $m0) { if (++$kN > 2) break; … }
    foreach ([[1, <any>], [<int>, 'b']] as [$i2, $m0]) { … }
    foreach (items(<any>, <any>) as $i2 => $m0) { … }
    switch (<int>) { case 0: … break; case 1: case 2: … case 3: case 7: … break; default: … }
    switch (<string>) { case 'a': … break; default: … case 'abc': case 'k': … }
    switch (<any>) { case <any>: … break; case '1': case 2: … }
    switch (<key>) { case Base::LIMIT: … break; case 'a': case '1': … case MEDDLES: case null: … break; default: … }
""")
BRANCHES = choices("""
    if (<bool>) { … }
    if (<any>) { … } else { … }
    if (<bool>) { … } elseif (<bool>) { … } else { … }
    try { … } catch (\\Throwable $error) { caught($error); … }
    try { … } catch (\\TypeError | \\LogicException) { … } finally { show(<local>); }
    try { … } finally { echo 'finally'; <assignment> }
""")

WORDS = {
    "arithmetic": choices("+ ¦ + ¦ - ¦ *"),
    "bitwise": choices("& ¦ | ¦ ^"),
    "comparison": choices("< ¦ <= ¦ > ¦ >= ¦ == ¦ != ¦ === ¦ !=="),
    "edge": choices("PHP_INT_MAX ¦ PHP_INT_MIN ¦ 4294967296 ¦ 9007199254740993 ¦ 3037000500"),
    "key": choices("0 ¦ 0 ¦ 1 ¦ 2 ¦ -1 ¦ 'k' ¦ 'a' ¦ '1' ¦ (<int> & 3) ¦ <int local> ¦ <string local> ¦ 900 ¦ 2.0"),
    "property": choices("m ¦ m ¦ m ¦ i ¦ f ¦ s ¦ a ¦ o ¦ extra ¦ extra ¦ unset ¦ own ¦ id ¦ {<string local>}"),
    "class": choices("Base ¦ Loud ¦ Magic"),
    "test": choices("is_int ¦ is_float ¦ is_string ¦ is_array ¦ is_object ¦ is_null ¦ is_numeric ¦ is_scalar"),
}


class Body:
    """The statements of one function, or of the script. `callees` has templates of calls, by what they return."""

    def __init__(self, chance, callees, returns=None, is_method=False):
        self.chance, self.callees, self.returns, self.is_method = chance, callees, returns, is_method
        self.wildness = chance.choice((0, 0, 0.02, 0.1))
        self.aliasing = chance.choice((0, 0, 0.05, 0.2))
        self.plainness = chance.choice((0.5, 0.8, 1))
        self.guarding = chance.choice((0, 0.6, 1)) if returns else 1
        self.depth = self.loops = self.calls = 0

    def happens(self, probability):
        return self.chance.random() < probability

    def expand(self, template):
        return re.sub(r"<([a-z][a-z ]*)>", lambda match: self.make(*match[1].split()), template)

    def pick(self, templates):
        return self.expand(self.chance.choice(templates))

    def make(self, kind, form="expression"):
        if kind in WORDS:
            return self.pick(WORDS[kind])
        if kind not in LOCALS:
            return getattr(self, kind)()
        needs_parentheses = (kind, form) == ("object", "expression")
        if self.happens(self.wildness) or (kind == "any" and form == "expression" and self.happens(0.8)):
            kind = self.chance.choice(TYPES if form == "constant" else list(LOCALS))
        self.depth += 1
        text = getattr(self, form)(kind)
        self.depth -= 1
        return f"({text})" if needs_parentheses and kind != "object" else text

    def id(self):
        return str(self.chance.randrange(100))

    def local(self, kind=None):
        return self.chance.choice(LOCALS[kind or self.chance.choice(list(LOCALS))])

    def constant(self, kind):
        return self.pick(CONSTANTS[kind])

    def place(self, kind):
        if self.depth > DEEPEST_EXPRESSION or self.happens(self.plainness * 0.9):
            return self.local(kind)
        template = self.chance.choice(PLACES[kind])
        if self.is_method and self.happens(0.6):
            template = template.replace("<object local>", "$this").replace("Base::", "self::")
            template = template.replace("<class>::", "static::")
        return self.expand(template)

    def call(self, kind):
        fitting = [template for returns, template in self.callees if kind in (returns, "any")]
        self.calls += 1
        return self.pick(fitting) if fitting and self.calls <= CALLS_A_BODY else self.local(kind)

    def expression(self, kind):
        if self.happens(self.depth / (DEEPEST_EXPRESSION + 1)):
            return self.local(kind) if self.happens(0.65) else self.constant(kind)
        if self.happens(1.1 - self.plainness):
            return self.expand(self.chance.choice(GENERIC).replace("<T", f"<{kind}"))
        return self.pick(EXPRESSIONS[kind])

    def inner(self):
        """An expression that may be run later, and so calls no closure."""
        return self.expand("<any>").replace("$c0(", "noted(")

    def assignment(self):
        kind = self.chance.choice(["int", "int", *LOCALS])
        return self.expand(f"<{kind} place> = <{kind}>;")

    def leap(self):
        leaps = ["throw new \\LogicException(<string>);"]
        leaps += [f"return <{self.returns}>;"] * 2 if self.returns else []
        leaps += [f"{word} {level + 1};" for level in range(self.loops) for word in ("break", "continue")]
        return self.expand("if (<bool>) ") + self.pick(leaps)

    def statements(self, count, level=0):
        return [line for _ in range(count) for line in self.statement(level)]

    def statement(self, level):
        if level < DEEPEST_STATEMENT and self.happens(0.3 / (level + 1)):
            lines = self.compound(level)
        else:
            lines = [self.pick(ALIASING if self.happens(self.aliasing) else STATEMENTS)]
        if not self.happens(self.guarding) or (level and self.happens(0.5)):
            return lines
        return ["try {", *indented(lines), "} catch (\\Throwable $error) { caught($error); }"]

    def compound(self, level):
        is_loop = self.happens(0.6)
        template = re.sub(r"(?<=\$[kn])N", str(level), self.chance.choice(LOOPS if is_loop else BRANCHES))
        first, *rest = template.split(" … ")
        lines = [self.expand(first)]
        self.loops += is_loop
        for piece in rest:
            lines += [*indented(self.statements(self.chance.randint(1, 3), level + 1)), self.expand(piece)]
        self.loops -= is_loop
        return lines

    def lines(self, count, given=()):
        """With every local but the `given` set first, and all of them shown last."""
        start = [
            f"{name} = {self.constant(kind)};" for kind, names in LOCALS.items() for name in names if name not in given
        ]
        start += ["static $i2 = 5, $a1 = [];"] if self.happens(self.aliasing) and not given else []
        end = [f"show({', '.join(name for names in LOCALS.values() for name in names)}, (array) $record);"]
        end += [self.expand(f"return <{self.returns}>;")] if self.returns else []
        return [" ".join(start), "$c0 = fn($value) => $value;", RECORD, *self.statements(count), *end]


def indented(lines):
    return [f"    {line}" for line in lines]


def declare(chance, name, callees):
    """Returns the lines of a function, method or closure, and its entry for `callees`."""
    returns = chance.choice(list(LOCALS))
    kinds = chance.sample(list(LOCALS), chance.randint(0, 3))
    parameters, arguments = [], []
    for kind in kinds:
        declared = chance.choice(("", "{} ", "{} ", "?{} ")).format(DECLARED[kind]) if kind in DECLARED else ""
        by_reference = chance.random() < 0.2
        parameters.append(f"{declared}{'&' * by_reference}{LOCALS[kind][0]}")
        arguments.append(f"<{kind} place>" if by_reference else f"<{kind}>")
    given = [LOCALS[kind][0] for kind in kinds]
    if chance.random() < 0.3:
        parameters.append("int $i1 = THREE")
        arguments += chance.choice(([], ["<int>"], ["i1: <int>"]))
        given.append("$i1")
    result = f": {DECLARED[returns]}" if returns in DECLARED and chance.random() < 0.6 else ""
    signature = f"({', '.join(parameters)}){result} {{"
    opening, closing, callee = chance.choice(
        (
            (f"function {name}", "}", name),
            (f"function {name}", "}", name),
            (f"class {name} extends Loud {{ function run", "} }", f"(new {name}(<id>))->run"),
            (f"class {name} {{ static function run", "} }", f"{name}::run"),
            (f"$GLOBALS['{name}'] = function ", "};", f"$GLOBALS['{name}']"),
        )
    )
    body = Body(chance, callees, returns, is_method="extends" in opening)
    lines = [opening + signature, *indented(body.lines(chance.randint(1, 10), given)), closing]
    return lines, (returns, f"{callee}({', '.join(arguments)})")


def generate(seed):
    """Returns the program's fixed start, and the lines of the rest."""
    chance = random.Random(seed)
    head = "<?php " + "declare(strict_types=1); " * (chance.random() < 0.2) + "namespace N; " * (chance.random() < 0.3)
    head += f"const MEDDLES = {int(chance.random() < 0.3)};\n{PRELUDE}"
    lines, callees = [], []
    for number in range(chance.randint(2, 5)):
        declaration, callee = declare(chance, f"f{number}", list(callees))
        lines += declaration
        callees.append(callee)
    script = Body(chance, callees)
    lines += script.lines(chance.randint(3, 12))
    for _, call in callees * 2:
        lines.append(script.expand(f"try {{ show({call}); }} catch (\\Throwable $error) {{ caught($error); }}"))
    return head, lines
