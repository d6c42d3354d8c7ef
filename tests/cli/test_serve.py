import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.forked_server import ForkedServer
from tests.support.learner import Learner
from tests.support.remote import remote_learner
from tests.support.server import ROOT, Server, clean_environment, free_port


def command(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "bpe", *map(str, arguments)],
        cwd=ROOT,
        env=clean_environment() | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_a_running_server(tmp_path):
    with Server(tmp_path / "ignored", "--data-dir", str(tmp_path / "data")) as server:
        learner = remote_learner(server)
        learner.guess("e", "s")
        assert learner.client.get("/healthz").headers["Server"] == "granian"
        assert server.url in server.log.read_text()

        second = command("serve", "--port", server.port, "--data-dir", tmp_path / "data")
        assert second.returncode == 1
        assert f"Port {server.port} is in use" in second.stderr


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_workers_end_with_their_server(tmp_path, end):
    with Server(tmp_path, "--workers", "2") as server:
        workers = server.processes()[1:]
        getattr(server.process, end)()
        server.process.wait(30)
        _, alive = psutil.wait_procs(workers, timeout=10)
        assert len(workers) >= 2
        assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("workers", ["1", "2"])
@pytest.mark.parametrize("stop", ["SIGTERM", "Ctrl-C"])
def test_after_a_clean_stop_the_file_alone_holds_everything(tmp_path, make_app, stop, workers):
    with ForkedServer(tmp_path / "live", "--workers", workers) as server:
        learners = [remote_learner(server) for _ in range(10)]
        for learner in learners:
            learner.guess("e", "s")
        # A terminal sends Ctrl-C to the workers too.
        for process in server.processes() if stop == "Ctrl-C" else server.processes()[:1]:
            os.kill(process.pid, signal.SIGINT if stop == "Ctrl-C" else signal.SIGTERM)
        server.process.wait()
    assert (server.process.poll(), "Traceback" in server.log.read_text()) == (0, False)
    (tmp_path / "data").mkdir()
    shutil.copy(server.data_dir / "bpe.sqlite3", tmp_path / "data")
    app = make_app()
    for learner in learners:
        returning = Learner(app.test_client())
        returning.client.set_cookie("bpe", learner.client.get_cookie("bpe").value)
        assert returning.visit("/play").row("newest") == ["n", "e", "w", "es", "t"]


def test_a_database_that_cannot_be_opened_is_one_message(tmp_path):
    url = f"sqlite:///{tmp_path}"
    result = command("serve", "--port", free_port(), DATABASE_URL=url)
    assert result.returncode == 1
    assert result.stderr == "Error: Cannot use the database: unable to open database file\n"
