"""A test case whose folder is a PHP Tools site, with the four programs and a log folder."""

import base64
import hashlib
import shutil
from urllib.parse import urlencode

from apache import FORM, STOCK_FOLDER, ApacheTest

MODULES = ("auth_basic", "authn_core", "authn_file", "authz_host", "authz_user", "setenvif", "userdir")
PROGRAMS = ("phpl", "phpf", "phplmon", "phplview")
LOGIN = {"Authorization": "Basic " + base64.b64encode(b"ann:open").decode()}


class ToolsSite(ApacheTest):
    config = "\n".join(
        [
            *(f"LoadModule {name}_module {STOCK_FOLDER}/mod_{name}.so" for name in MODULES),
            *(f"<Files {name}.cgi>\nSetHandler phtml-{name}\n</Files>" for name in PROGRAMS),
            "AddType text/html .html .htm\nAddType text/plain .txt\nAddHandler phtml-script .html",
            "PhtmlDialect tools\nPhtmlLogDir logs\nPhtmlAccessDir logs\nPhtmlRedirectHosts a.example friend.example",
            "<Directory />\nRequire all granted\n</Directory>",
            "<Directory {home}/www/*/exec>\nPhtmlAllowExec On\n</Directory>",
            "<Directory {home}/www/test_a_confined_site>\nphp_admin_value open_basedir {home}/www/test_a_confined_site",
            "</Directory>\nUserDir {home}/www/homes",
            "<Directory {home}/www/*/uncounted>\nPhtmlLogDir none\nPhtmlAccessDir none\n</Directory>",
        ]
    )

    def setUp(self):
        super().setUp()
        self.logs = self.server.home / "logs"
        shutil.rmtree(self.logs, ignore_errors=True)
        self.logs.mkdir()
        self.logs.chmod(0o777)

    def keep(self, name, content):
        """Puts a file in the log folder."""
        (self.logs / name).write_bytes(content.encode())
        (self.logs / name).chmod(0o666)

    def kept(self, name):
        return (self.logs / name).read_text()

    def login_rules(self):
        users = self.server.home / "users"
        users.write_text("ann:{SHA}" + base64.b64encode(hashlib.sha1(b"open").digest()).decode())
        return f"AuthType Basic\nAuthName site\nAuthUserFile {users}\nRequire valid-user\n"

    def text(self, target, headers=None):
        return self.request(target, headers=headers).text

    def post(self, target, headers=None, **fields):
        return self.request(target, urlencode(fields), FORM | (headers or {}))
