"""A real PostgreSQL with pgvector, on loopback, that tests can stop and start."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

PASSWORD = "s3cret@/ +word"


class Database:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def found(self):
        if self._as:
            shutil.chown(self._folder, "nobody")
        (self._folder / "password").write_text(PASSWORD)
        (self._folder / "password").chmod(0o644)
        # It sorts as English does, like most servers and unlike SQLite.
        self._run(
            *("initdb", "--username=mayor", "--pwfile=password", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"),
            "--no-sync",
        )

    def start(self):
        # Without fsync it would not outlive its machine, but it does outlive a crash of its own.
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "--options", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def url(self, user="mayor", password=PASSWORD, database="postgres"):
        return f"postgresql://{user}:{quote(password, safe='')}@127.0.0.1:{self.port}/{database}"

    def address(self, **login):
        """Of a world that does not exist yet."""
        return f"{self.url(**login)}?schema=Town-{uuid.uuid4().hex[:8]}"

    def execute(self, sql):
        import psycopg

        with psycopg.connect(self.url(), autocommit=True) as session:
            cursor = session.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "--pgdata=data"]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._as)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running():
    for module in ("psycopg", "pgvector"):
        pytest.importorskip(module, reason="needs the extra townsfolk[postgres]")
    if os.name != "posix" or not (control := shutil.which(os.environ.get("TEST_PG_CTL", "pg_ctl"))):
        pytest.skip("needs PostgreSQL's pg_ctl, on the PATH or in TEST_PG_CTL, on Linux or macOS")
    # Not under pytest's own folder, which another user cannot enter.
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(control).resolve().parent, Path(folder))
        try:
            database.found()
        except PermissionError:
            pytest.skip("as root, needs a PostgreSQL that the user nobody can run")
        database.start()
        try:
            if not database.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"):
                pytest.skip(
                    "needs pgvector in this PostgreSQL, or another one's pg_ctl in TEST_PG_CTL"
                )
            yield database
        finally:
            database.stop("immediate")
