"""The process belongs to Apache, so the module may not even refer to what changes all of it."""

import re
import unittest

from apache import BUILD, MODULE, output_of

FORBIDDEN = """
    chdir fchdir chroot setenv unsetenv putenv clearenv umask setlocale tzset alarm setitimer signal sigaction
    exit strtok localtime gmtime ctime asctime mktime localtime_r rand srand random srandom system popen
    getpwnam getpwuid getgrnam getgrgid gethostbyname setuid setgid setrlimit
""".split()


def symbols(kind):
    return {line.split()[-1].partition("@")[0] for line in output_of("nm", "-D", kind, MODULE).splitlines()}


class Symbols(unittest.TestCase):
    def test_the_module_calls_nothing_that_is_process_wide(self):
        undefined = symbols("--undefined-only")
        self.assertIn("ap_hook_handler", undefined)
        self.assertEqual(undefined.intersection(FORBIDDEN), set())

    def test_the_module_exports_only_its_own_names(self):
        exported = symbols("--defined-only")
        self.assertEqual(exported, {"phtml_module"})

    def test_no_library_comes_ahead_of_libc_and_replaces_its_functions(self):
        for program in (BUILD / "phtml", MODULE):
            needed = re.findall(r"NEEDED +(lib\w+)", output_of("objdump", "-p", program))
            self.assertEqual(next(name for name in needed if name != "libasan"), "libc")
