import json
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path

import pytest
import roughcut
from roughcut.app.web.server import application
from starlette.testclient import TestClient


@pytest.fixture
def flu(tmp_path):
    """A copy of the flu example, which a test may edit."""
    return Path(shutil.copy(files("roughcut.kb") / "examples" / "flu.kb", tmp_path))


@pytest.fixture
def kb_file(tmp_path):
    def kb_file(text, name="test.kb"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return kb_file


@pytest.fixture
def connect():
    """A client that calls the application for a file in this process."""
    with ExitStack() as stack:

        def connect(path, **options):
            app = application(roughcut.load(path), **options)
            return stack.enter_context(TestClient(app, base_url="http://127.0.0.1:8000"))

        yield connect


@pytest.fixture
def client(connect, flu):
    return connect(flu)


class Server:
    """`roughcut serve` in a process of its own, on a free port of the loopback address."""

    def __init__(self, path):
        command = [shutil.which("roughcut", path=Path(sys.executable).parent), "serve", path, "--port", "0", "--json"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        line = self.process.stdout.readline()
        assert line.startswith("{"), line + self.stop()
        self.url = json.loads(line)["url"]

    def stop(self):
        """Press Ctrl-C, and return all that it printed after its address."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=30)[0]


@pytest.fixture
def serve():
    servers = []

    def serve(path):
        servers.append(Server(path))
        return servers[-1]

    yield serve
    for server in servers:
        with server.process:
            server.process.kill()
