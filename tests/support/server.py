"""The real server, as a process on loopback."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def clean_environment():
    """Without the settings of a real server, whose data a test must never touch."""
    settings = ("DATABASE_URL", "SECRET_KEY", "BPE_")
    return {name: value for name, value in os.environ.items() if not name.startswith(settings)}


class Server:
    """`with Server(folder, DATABASE_URL=…) as server:` serves `server.url`."""

    def __init__(self, data_dir, *options, command=None, cwd=ROOT, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.log = self.data_dir / f"server-{self.port}.log"
        self.options = [*options, "--port", str(self.port)]
        self.command = [*(command or [sys.executable, "-m", "bpe", "serve"]), *self.options]
        self.cwd = cwd
        self.environment = clean_environment() | {"BPE_DATA_DIR": str(data_dir)} | environment

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log
            )

    def wait_until_up(self, path="/healthz"):
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), urllib.request.urlopen(self.url + path, timeout=30):
                return
            time.sleep(0.02)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def start(self):
        self.launch()
        self.wait_until_up()

    def processes(self):
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        return []

    def kill(self):
        """SIGKILL, for the server and all that it started."""
        if self.process.poll() is None:
            for process in self.processes():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
        deadline = time.monotonic() + 10
        while self.is_listening() and time.monotonic() < deadline:
            time.sleep(0.02)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
