"""The site that `make demo` serves."""

import shutil
from pathlib import Path

from apache import FORM, ApacheTest

SITE = Path(__file__).resolve().parents[2] / "conf/demo/site"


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
