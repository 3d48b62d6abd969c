"""Linked classes are shared between requests, which no script may be able to tell."""

from apache import ApacheTest


class LinkedClasses(ApacheTest):
    def assert_always(self, pages):
        """Takes the expected text by path, and asks for the pages in turn, several times."""
        for _ in range(3):
            for path, text in pages.items():
                self.assertIn(text, self.request(path).text)

    def test_a_child_follows_the_parent_of_each_request(self):
        self.write("child.inc", "<?php class Child extends Base { public $own = 'own'; }")
        show = "require 'child.inc'; echo json_encode(new Child), Child::KIND;"
        self.write("one.phtml", f"<?php class Base {{ const KIND = 1; }} {show}")
        self.write("two.phtml", f"<?php class Base {{ const KIND = 2; public $first = 0; }} {show}")
        self.assert_always({"one.phtml": '{"own":"own"}1', "two.phtml": '{"first":0,"own":"own"}2'})

    def test_a_check_is_repeated_when_a_class_that_it_consulted_differs(self):
        self.write("makers.inc", "<?php class P { function f(): A {} } class C extends P { function f(): B {} }")
        end = "ini_set('display_errors', 1); require 'makers.inc'; echo 'linked';"
        self.write("related.phtml", f"<?php class A {{}} class B extends A {{}} {end}")
        self.write("unrelated.phtml", f"<?php class A {{}} class B {{}} {end}")
        self.assert_always({"related.phtml": "linked", "unrelated.phtml": "must be compatible"})

    def test_a_check_autoloads_in_every_request(self):
        self.write("A.inc", "<?php class A {}")
        self.write("B.inc", "<?php class B extends A {}")
        self.write(
            "loading.phtml",
            """<?php spl_autoload_register(function ($name) { echo $name; require "$name.inc"; });
            class Wide { function f(): A {} } class Narrow extends Wide { function f(): B {} } echo '.';""",
        )
        self.assert_always({"loading.phtml": "BA."})

    def test_a_deprecation_is_raised_in_every_request(self):
        self.write(
            "loud.phtml",
            """<?php set_error_handler(function ($level, $message) { echo $message; });
            class Loud implements Countable { function count() {} }""",
        )
        self.assert_always({"loud.phtml": "Return type of Loud::count() should"})

    def test_warnings_of_a_shared_class_keep_their_places_and_can_throw(self):
        handler = """set_error_handler(function ($level, $message, $file, $line) {
            echo basename($file), ":$line ";
            isset($_GET['throw']) && throw new Exception('thrown');
        });"""
        code = "<?php\ntrait Sized { function count() {} }"
        self.write("sized.inc", code)
        self.write("renamed.inc", code)
        self.write("loud.inc", "<?php class Loud extends ArrayObject { use Sized;\n\nfunction getIterator() {} }")
        self.write(
            "places.phtml",
            f"""<?php {handler} require "$_GET[trait].inc";
            try {{ require 'loud.inc'; }} catch (Exception $error) {{ echo $error->getMessage(); }}
            echo class_exists('Loud') ? '!' : '?';""",
        )
        self.assert_always(
            {
                "places.phtml?trait=sized": "sized.inc:2 loud.inc:3 !",
                "places.phtml?trait=renamed": "renamed.inc:2 loud.inc:3 !",
                "places.phtml?trait=sized&throw": "sized.inc:2 thrown!",
            }
        )

    def test_a_warning_quotes_a_float_with_the_precision_of_each_request(self):
        self.write("quoted.inc", "<?php class Loud implements Countable { function count($share = 0.125) {} }")
        self.write(
            "quoting.phtml",
            """<?php set_error_handler(function ($level, $message) { echo $message; });
            ini_set('precision', $_GET['digits']); require 'quoted.inc';""",
        )
        self.assert_always({"quoting.phtml?digits=1": "$share = 0.1)", "quoting.phtml?digits=3": "$share = 0.125)"})

    def test_what_a_request_computes_or_changes_ends_with_it(self):
        self.write(
            "state.phtml",
            """<?php define('SEED', (int) $_GET['seed']);
            trait Counts { static $total = SEED; static function next() { static $n = 0; return ++$n; } }
            class Counter { use Counts; const TWICE = SEED * 2; public $start = SEED; }
            enum Level: int { case Own = SEED; }
            echo Counter::$total++, Counter::next(), Counter::TWICE, (new Counter)->start, Level::from(SEED)->name;""",
        )
        self.assert_always({"state.phtml?seed=1": "1121Own", "state.phtml?seed=3": "3163Own"})
