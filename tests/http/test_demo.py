"""The site that `make demo` serves."""

import re
import shutil
import tempfile
from pathlib import Path

from apache import FORM, ApacheTest
from mariadb import MariaDB

SITE = Path(__file__).resolve().parents[2] / "conf/demo/site"
GIF = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"


class Demo(ApacheTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        shutil.copytree(SITE, cls.server.root, dirs_exist_ok=True)

    def test_each_page_links_to_its_source(self):
        for page in ("index", "form", "request", "cache"):
            self.assertIn(f'href="/source.phtml?page={page}"', self.server.request(f"/{page}.phtml?a[]=1").text)
            self.assertIn(f"end_page(&#039;{page}&#039;)", self.server.request(f"/source.phtml?page={page}").text)
        self.assertNotIn("PHP ", self.log())

    def test_the_form_keeps_text_as_text(self):
        reply = self.server.request("/form.phtml", "name=%3Cb%3E&drink=Tea", FORM)
        self.assertIn("Tea for <strong>&lt;b&gt;</strong>", reply.text)
        self.assertEqual(self.server.request("/form.phtml", "name[]=1&drink=Tea", FORM).status, 422)

    def test_only_the_pages_have_source(self):
        self.assertEqual(self.server.request("/source.phtml?page=../php.ini").status, 404)


class Php5Page(ApacheTest):
    config = "PhtmlDialect php5\nphp_flag register_globals On"

    def test_it_counts_and_checks_an_address(self):
        self.write(".htaccess", f"php_value session.save_path {self.folder}")
        source = (SITE / "php5.phtml").read_text()
        self.write("php5.phtml", source.replace("sys_get_temp_dir()", "'.'"))
        self.assertIn('value="&lt;b&gt;"', self.request("php5.phtml", "email=%3Cb%3E", FORM).text)
        page = self.request("php5.phtml", "email=ann@example.org", FORM).text
        self.assertIn("<output>2</output><p>visits in all", page)
        self.assertIn("Yes: ann at example.org.", page)
        self.assertNotIn("PHP ", self.log())


class ToolsPage(ApacheTest):
    config = "PhtmlDialect tools\nPhtmlLogDir {home}/www"

    def test_it_counts_and_greets(self):
        self.write("tools.phtml", (SITE / "tools.phtml").read_text())
        self.assertNotIn("Welcome to my", self.request("tools.phtml").text)
        page = self.request("tools.phtml", "name=Ann", FORM).text
        self.assertIn("<output>2</output><p>visits in all", page)
        self.assertIn("Welcome to my home page, Ann!", page)


class FiPage(ApacheTest):
    config = "PhtmlDialect fi\nPhtmlLogDir {home}/www"

    def test_it_counts_and_greets(self):
        self.write("fi.phtml", (SITE / "fi.phtml").read_text())
        self.assertNotIn("Hi ", self.request("fi.phtml").text)
        page = self.request("fi.phtml", "name=%3CAnn%3E&born=1980", FORM).text
        self.assertIn("<output>2</output><p>visits in all", page)
        self.assertIn("Hi &lt;Ann&gt;,\nyou were 17 when", page)


class GuestBook(ApacheTest):
    database = "SQLite"

    @classmethod
    def setUpClass(cls):
        data = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="phtml-test-")))
        data.chmod(0o777)
        cls.ini = f"sys_temp_dir={data}\nsession.save_path={data}"
        super().setUpClass()
        shutil.copytree(SITE, cls.server.root, dirs_exist_ok=True)

    def setUp(self):
        super().setUp()
        reply = self.server.request("/guestbook.phtml")
        self.assertIn(f"kept in {self.database}", reply.text)
        self.cookie = {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}
        self.token = re.search(r'name="token" value="(\w+)"', reply.text)[1]

    def sign(self, picture=None, **fields):
        parts = [f'name="{name}"\r\n\r\n{text}'.encode() for name, text in {"token": self.token, **fields}.items()]
        parts += [b'name="picture"; filename="me.gif"\r\n\r\n' + picture] if picture else []
        body = b"".join(b"--cut\r\nContent-Disposition: form-data; " + part + b"\r\n" for part in parts) + b"--cut--"
        headers = {"Content-Type": "multipart/form-data; boundary=cut", **self.cookie}
        return self.server.request("/guestbook.phtml", body, headers).status

    def page(self):
        return self.server.request("/guestbook.phtml", headers=self.cookie).text

    def test_an_entry_is_kept_as_text_with_its_picture(self):
        self.assertEqual(self.sign(GIF, name="Zoë", message="<b>'); --"), 303)
        page = self.page()
        self.assertIn("&lt;b&gt;&#039;); --", page)
        self.assertIn('name="name" value="Zoë"', page)
        picture = self.server.request("/guestbook.phtml" + re.search(r'<img src="(.*?)"', page)[1])
        self.assertEqual((picture.headers["Content-Type"], picture.body), ("image/gif", GIF))
        self.assertNotIn("PHP ", self.log())

    def test_a_wrong_entry_is_refused(self):
        self.assertEqual(self.sign(name="Refused", message="Hello", token="0"), 403)
        self.assertEqual(self.sign(name="Refused", message=""), 422)
        self.assertEqual(self.sign(b"<script>alert(1)</script>", name="Refused", message="Hello"), 422)
        self.assertNotIn("Refused", self.page())


class GuestBookOnMysql(GuestBook):
    database = "MySQL"

    @classmethod
    def setUpClass(cls):
        port = cls.enterClassContext(MariaDB()).port
        source = f"mysql:host=127.0.0.1;port={port};dbname=site;user=site;password=site;charset=utf8mb4"
        cls.config = f'SetEnv GUESTBOOK_DSN "{source}"'
        super().setUpClass()
