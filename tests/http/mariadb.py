"""A private MariaDB on loopback, with a database, a user and a password that are all `site`."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from apache import wait_for

SERVER = shutil.which("mariadbd") or "/usr/sbin/mariadbd"


class MariaDB:
    def __init__(self):
        self.home = Path(tempfile.mkdtemp(prefix="phtml-test-"))
        self.home.chmod(0o755)
        self.socket = self.home / "socket"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.options = ["--no-defaults", f"--datadir={self.home}/data", "--innodb-log-file-size=8M"]
        self.options += ["--user=root"] if os.geteuid() == 0 else []

    def __enter__(self):
        install = ["mariadb-install-db", *self.options, "--skip-test-db", "--auth-root-authentication-method=normal"]
        subprocess.run(install, capture_output=True, check=True)
        network = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self.socket}", "--skip-name-resolve"]
        self.process = subprocess.Popen([SERVER, *self.options, *network], stderr=subprocess.DEVNULL)
        assert wait_for(self.socket.exists), "MariaDB did not start"
        self.sql("CREATE DATABASE site CHARACTER SET utf8mb4; GRANT ALL ON site.* TO site@'%' IDENTIFIED BY 'site'")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.home)

    def sql(self, statements):
        command = ["mariadb", "--no-defaults", "-uroot", f"--socket={self.socket}", "-N"]
        return subprocess.run(command, input=statements, text=True, capture_output=True, check=True).stdout.strip()

    def settings(self):
        """With these, `new mysqli(database: "site")` connects, and so does `mysql_connect()`."""
        values = {"host": "127.0.0.1", "port": self.port, "user": "site", "pw": "site", "socket": self.socket}
        old = {f"mysql.default_{name.replace('pw', 'password')}": value for name, value in values.items()}
        return old | {f"mysqli.default_{name}": value for name, value in values.items()}
