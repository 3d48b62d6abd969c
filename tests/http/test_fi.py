"""PHP/FI pages under Apache: the server's variables, uploads, the hit log, access rules and the directives."""

import base64
import contextlib
import ctypes
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from apache import BUILD, FORM, STOCK_FOLDER, ApacheTest, wait_for

MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}
ESC = "\033"


class Datum(ctypes.Structure):
    _fields_ = (("bytes", ctypes.c_void_p), ("size", ctypes.c_int))


def dbm(path, **new):
    """Returns the file's records after storing the new ones, through gdbm itself as the original did."""
    gdbm = ctypes.CDLL("libgdbm.so.6")
    gdbm.gdbm_open.restype = ctypes.c_void_p
    gdbm.gdbm_firstkey.restype = gdbm.gdbm_nextkey.restype = gdbm.gdbm_fetch.restype = Datum
    create, replace = 2, 1
    file = ctypes.c_void_p(gdbm.gdbm_open(bytes(path), 0, create, 0o666, None))
    for pair in new.items():
        texts = [text.encode() for text in pair]
        gdbm.gdbm_store(file, *(Datum(ctypes.cast(text, ctypes.c_void_p), len(text)) for text in texts), replace)
    records, key = {}, gdbm.gdbm_firstkey(file)
    while key.bytes:
        name, value = (ctypes.string_at(d.bytes, d.size).decode("latin-1") for d in (key, gdbm.gdbm_fetch(file, key)))
        records[name], key = value, gdbm.gdbm_nextkey(file, key)
    gdbm.gdbm_close(file)
    path.chmod(0o666)
    return records


def multipart(*parts):
    lines = (f"--b\r\nContent-Disposition: form-data; {head}\r\n\r\n{content}\r\n" for head, content in parts)
    return "".join(lines) + "--b--\r\n"


def basic(credentials):
    return {"Authorization": "Basic " + base64.b64encode(credentials.encode()).decode()}


class FiTest(ApacheTest):
    def show(self, source, tail="", *arguments, **options):
        self.write("page.phtml", source)
        return self.request(f"page.phtml{tail}", *arguments, **options)


class Pages(FiTest):
    config = "\n".join(
        [
            *(
                f"LoadModule {name}_module {STOCK_FOLDER}/mod_{name}.so"
                for name in ("auth_basic", "authn_core", "authn_anon", "authz_user")
            ),
            "PhtmlDialect fi\nAddType text/html .html\nphpIncludePath {home}/www",
            "<Directory {home}/www/test_the_engine_can_be_off>\nphpEngine off\n</Directory>",
            "<Directory {home}/www/test_a_confined_site>",
            "php_admin_value open_basedir {home}/www/test_a_confined_site\n</Directory>",
        ]
    )
    ini = "sys_temp_dir = {home}/www"

    def test_the_servers_variables(self):
        source = '<?echo "$PHP_SELF $PATH_DIR $PATH_INFO [$SCRIPT_NAME] $req_user_agent $REMOTE_HOST $path $req_name">'
        reply = self.show(source, "/more?path=own&req_name=field&req_Referer=x", headers={"User-Agent": "Mosaic"})
        here = f"/{self.name}"
        self.assertEqual(reply.text, f"{here}/page.phtml/more {here} /more [] Mosaic 127.0.0.1 own field")
        self.assertEqual(reply.headers["Content-Type"], "text/html")
        source = '<?$all = GetAllHeaders(); echo "$PATH_TRANSLATED [$req_Referer] ", StrLen($all["X-A"])>'
        reply = self.show(source, "", "req_Referer=x", FORM | {"X-A": "'"})
        self.assertEqual(reply.text, f"{self.folder}/page.phtml [] 2")

    def test_credentials_are_hidden_where_apache_checks_them(self):
        source = '<?echo "$PHP_AUTH_TYPE,$PHP_AUTH_USER,$PHP_AUTH_PW,", StrLen($req_Authorization)>'
        self.assertEqual(self.show(source, headers=basic("ann:a\\n")).text, "Basic,ann,a\\n,18")
        self.write(".htaccess", "AuthType Basic\nAuthName a\nAuthBasicProvider anon\nAnonymous ann\nRequire valid-user")
        self.assertEqual(self.show(source, headers=basic("ann:secret")).text, ",,,0")

    def test_headers_and_cookies(self):
        reply = self.show(
            '<?Header "X-A: 1"; Header "X-A: 2">\r\n\n<?SetCookie("a", 1); SetCookie("b"); Header("Location: /x")>'
            'text<?Header "X-Late: 1">'
        )
        self.assertEqual((reply.status, reply.text, reply.headers.get_all("X-A")), (302, "text", ["2"]))
        self.assertRegex(" ".join(reply.headers.get_all("Set-Cookie")), r"^b=deleted; expires=\w+day, .* GMT a=1$")
        self.assertEqual(self.show('<?Header("HTTP/1.0 401 Who")>').reason, "Who")
        self.assertNotIn("X-Forged", self.show('<?Header "X-A: $a">', "?a=1%0d%0aX-Forged:+1").headers)

    def test_head_stops_at_the_first_output(self):
        self.show('<?MkDir("before", 755)>text<?MkDir("after", 755)>', method="HEAD")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"page.phtml", "before"})

    def test_uploads(self):
        source = '<?echo "$f_name $f_type $f_size $a ", StrStr($f, "phpfi")>'
        source += '<?ReadFile($f); echo " $big $big_size $empty">'
        body = multipart(
            ('name="f"; filename="C:\\dir\\a.txt"\r\nContent-Type: text/plain', "content"),
            ('name="f"', "/forged"),
            ('name="a"', "it's"),
            ('name="MAX_FILE_SIZE"', "3"),
            ('name="big"; filename="b"', "long"),
            ('name="empty"; filename=""', ""),
        )
        for folder, line in ((self.server.root, ""), (self.folder, f"phpUploadTmpDir {self.folder}")):
            self.write(".htaccess", line)
            page = self.show(source, "?f_size=9", body, MULTIPART).text
            self.assertRegex(page, r"(?s)Max file size of 3 .*\na.txt text/plain 7 it's phpfi\w+content none 0 none$")
            self.assertTrue(wait_for(lambda folder=folder: not list(folder.glob("phpfi*"))))
        self.assertIn("Unsupported content-type: &lt;a&gt;", self.show("", "", "x", {"Content-Type": "<a>"}).text)

    def test_a_section_with_a_directive_resets_the_others(self):
        self.server.write("shared.inc", "shared")
        self.assertEqual(self.show('<?Include "shared.inc">').text, "shared")
        self.write("top", "[<?$a = 1>")
        self.write("end", "<?echo $a>]")
        self.write(".htaccess", "phpAutoPrependFile top\nphpAutoAppendFile end\nphpAdaDefDB old\nphpLastModified on")
        reply = self.request("page.phtml")
        self.assertRegex(reply.text, r"(?s)^\[.*Unable to open shared.inc.*1]$")
        self.assertIn("Last-Modified", reply.headers)

    def test_debug_and_the_execute_bit(self):
        self.write("page.html", "<?echo 1 + 1>").chmod(0o755)
        self.assertEqual(self.request("page.html").text, "<?echo 1 + 1>")
        self.assertEqual(self.show("page", "?info").text, "page")
        self.write(".htaccess", "phpXBitHack on\nphpDebug on")
        self.assertEqual(self.request("page.html").text, "2")
        self.assertIn("<td>&lt;b&gt;</td>", self.request("page.phtml?info", headers={"X-A": "<b>"}).text)

    def test_the_engine_can_be_off(self):
        reply = self.show("<?echo 1>")
        self.assertEqual((reply.text, reply.headers["Content-Type"]), ("<?echo 1>", "text/html"))

    def test_a_site_cannot_choose_the_operators_folders(self):
        self.write(".htaccess", f"phpDbmLogDir {self.folder}\nphpAccessDir {self.folder}")
        self.assertEqual(self.show('<?echo "[", GetLogDir(), GetAccDir(), GetTotal(), "]">').text, "[0]")
        self.assert_logged("phpDbmLogDir in")

    def test_limits_end_a_page(self):
        self.write(".htaccess", "php_value phtml.fi.loop_limit 0\nphp_value max_execution_time 1\nphpMaxDataSpace 4096")
        self.assertEqual(self.show("<?while(1) { }>").status, 500)
        self.assert_logged("Maximum execution time")
        self.assertEqual(self.show('<?$a = "x"; while(1) { $a += $a; }>').status, 500)
        self.assert_logged("Allowed memory size of 4194304")

    def test_a_confined_site(self):
        outside = self.server.write("outside", "secret")
        calls = (
            'FOpen($f, "r")',
            "ReadFile($f)",
            "File($f)",
            'dbmOpen($f, "r")',
            "Include $f",
            "ImageCreateFromGif($f)",
        )
        for call in calls:
            page = self.show(f'<?$f = "{outside}"; {call}; echo "on">').text
            self.assertRegex(page, r"(?s)open_basedir.*on$", call)
            self.assertNotIn("secret", page)
        self.assertRegex(self.show('<?echo Exec("echo ran"), "on">').text, r"(?s)PhtmlAllowExec.*<br>\non$")
        body = multipart(('name="f"; filename="a"', "own"))
        self.assertEqual(self.show("<?ReadFile($f)>", "", body, MULTIPART).text, "own")

    def test_virtual_and_sockets(self):
        self.write("part.html", "part")
        page = self.show('<?echo Virtual("part.html"), @Virtual("page.phtml")>').text
        self.assertEqual(page, "part0-1")
        source = f"""<?$s = FSockOpen("127.0.0.1", {self.server.port});
            FPuts($s, "GET /{self.name}/part.html HTTP/1.0\\r\\n\\r\\n");
            while(!FEof($s)) {{ $last = FGets($s, 999); }}
            echo $last, FSockOpen("{self.folder}/none", 0), @FSockOpen("", 1)>"""
        self.assertEqual(self.show(source).text, "part-5-1")

    def test_a_dbm_file_leaves_no_descriptor_behind(self):
        source = """<?Function Open (
                OpenDir("/proc/self/fd"); $name = ReadDir();
                while($name) { $n += EReg("memfd:dbm", @ReadLink("/proc/self/fd/$name")); $name = ReadDir(); }
                return $n;
            );
            dbmOpen("db", "c"); echo Open(); dbmClose("db"); echo Open(); dbmOpen("db", "r")>"""
        self.write("page.phtml", source)
        with contextlib.closing(self.server.connect()) as connection:
            for _ in range(2):
                connection.request("GET", f"/{self.name}/page.phtml")
                self.assertEqual(connection.getresponse().read(), b"20")

    def test_writers_of_a_dbm_file_take_turns(self):
        self.write("page.phtml", '<?dbmOpen("db", "c"); dbmReplace("db", "n", 1 + dbmFetch("db", "n"))>')
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: self.request("page.phtml"), range(40)))
        self.assertEqual(dbm(self.folder / "db"), {"n": "40"})


class Counted(FiTest):
    config = "PhtmlDialect fi\nphpDbmLogDir {home}/www\nphpAccessDir {home}/www"
    ini = "date.timezone = UTC"

    def setUp(self):
        super().setUp()
        self.rules = self.server.root / f"{os.getuid()}-cfg"
        self.addCleanup(self.rules.unlink, missing_ok=True)
        logs = self.server.root / str(os.getuid())
        logs.mkdir(exist_ok=True)
        logs.chmod(0o777)
        self.hits = logs / f"{self.name}_page.phtml.log"

    def access(self, *words, password="", status=0):
        command = [BUILD / "phtml", "access", self.server.root, *words]
        done = subprocess.run(command, input=password, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        if self.rules.exists():
            self.rules.chmod(0o644)
        return done.stdout + done.stderr

    def test_an_old_log_is_carried_on(self):
        last = ESC.join(["/page 881305778 12 1 a.example", "", "", "Mosaic"])
        dbm(self.hits, first="881300000", last=last)
        self.write("page.phtml", "<?echo GetTotal() + GetToday(), GetLastBrowser(); exit>")
        os.utime(self.folder / "page.phtml", (881301600, 881301600))
        headers = {"User-Agent": "Lynx", "Referer": "/from?a&b"}
        self.assertEqual(
            self.request("page.phtml?EMAIL_ADDR=%3Cann%3E%1b", headers=headers).text,
            '120Mosaic<hr size=3 width=400 align="center"><center><i>12 total hits since Friday December 5.  '
            "0 hits today.\n<br>Last access on Friday December 5 at 7:09:38 from a.example<br>\n"
            "Page was last updated on Friday December 5, 1997 at 6:00:00</i></center>\n",
        )
        self.assertRegex(dbm(self.hits)["last"], rf"^/\S+ \d+ 13 1 \S+{ESC}<ann> {ESC}/from\?a{ESC}Lynx$")
        self.assertRegex(self.request("page.phtml").text, r"1 hit today.\n<br><i>Last access on .* by &lt;ann&gt; <br>")

    def test_the_page_chooses_what_is_counted(self):
        self.assertIn("0 hits today.\n<br><i>No Previous Access to this page<br>", self.show("").text)
        self.assertEqual(self.show("<?SetLogging(0); SetShowInfo(0); echo GetTotal()>").text, "1")
        self.assertRegex(self.show('<?LogAs("/~ann/a/b"); echo GetLastHost(), GetLogFile()>').text, r"^none\S+/a_b.log")
        self.assertIn("1 total hit since", self.show("").text)

    def test_no_hit_is_lost(self):
        self.write("page.phtml", "")
        with ThreadPoolExecutor(8) as pool:
            pages = list(pool.map(lambda _: self.request("page.phtml").text, range(60)))
        self.assertEqual(sorted(int(re.search(r"(\d+) total", page)[1]) for page in pages), list(range(60)))
        self.assertEqual(len(dbm(self.hits)), 62)

    def test_a_crowded_second_still_has_keys(self):
        now = int(time.time())
        dbm(self.hits, **{f"{now + ahead}{suffix}": "old" for ahead in range(30) for suffix in ("", " ", "!")})
        self.show("")
        (key,) = (key for key, value in dbm(self.hits).items() if value != "old" and key[0].isdigit())
        self.assertEqual(key[-1], '"')

    def test_a_damaged_log_keeps_its_count(self):
        for _ in range(3):
            self.show("")
        os.truncate(self.hits, 100)
        self.assertIn("3 total hits", self.show("").text)
        self.assertIn("4 total hits", self.show("").text)
        self.assertEqual(len(list(self.hits.parent.glob(f"{self.hits.name}.damaged-*"))), 1)

    def test_a_foreign_log_is_left_alone(self):
        self.hits.write_text("not dbm")
        self.hits.chmod(0o666)
        self.assertEqual(self.show("page").text, "page")
        self.assertEqual(self.hits.read_text(), "not dbm")
        self.assert_logged("no GNU dbm file")

    def test_the_command_edits_rules_that_apply(self):
        self.write("page.phtml", "welcome")
        self.write("other.phtml", "welcome")
        page = ("--page", f"/{self.name}/page.phtml")
        self.access("private")
        self.access("add", "allow", "browser", "^Mosaic")
        self.access("add", "nofooter", "domain", ".")
        self.access(*page, "add", "email", "domain", ".")
        self.access(*page, "add", "password", "email", "@", password="o'k\n")
        self.access(*page, "add", "ban", "referrer", "spam")
        self.assertEqual(
            self.access("list"),
            f"default: private\n  1. allow browser ^Mosaic\n  2. nofooter domain .\n{page[1]}: public\n"
            "  1. email domain .\n  2. password email @\n  3. ban referrer spam\n",
        )
        self.assertEqual(self.request("other.phtml", headers={"User-Agent": "Mosaic"}).text, "welcome")
        for target, title in (
            ("other.phtml", "No Access"),
            ("page.phtml/more", "E-Mail Address Required"),
            ("page.phtml?EMAIL_ADDR=a@b&PASSWORD=no", "Password Required"),
        ):
            reply = self.request(target)
            self.assertEqual((reply.status, re.findall("<title>(.*)</title>", reply.text)), (200, [title]))
        self.assertRegex(self.request("page.phtml", "EMAIL_ADDR=a@b&PASSWORD=o'k", FORM).text, "^welcome.*0 total hits")

        self.access("url", "ban", "/sorry")
        self.assertEqual(self.request("page.phtml", headers={"Referer": "spam"}).headers["Location"], "/sorry")
        self.access("remove", "1")
        self.access(*page, "clear")
        self.assertEqual(self.access("list"), "default: private\n  1. nofooter domain .\nurl ban /sorry\n")
        self.assertIn("no extended regular expression", self.access("add", "ban", "domain", "(", status=2))

    def test_rules_that_cannot_be_read_refuse(self):
        for rules, complaint in ((f"pub{ESC}Q{ESC}dom.", "no known action"), (f"pub{ESC}A{ESC}bro(", "bad pattern (")):
            dbm(self.rules, **{"cfg-accessALL": rules})
            self.assertEqual(self.show("welcome").status, 403)
            self.assert_logged(complaint)
        self.rules.write_text("not dbm")
        self.assertNotIn("welcome", self.show("welcome").text)
