"""The child processes of a real server: they work, and they end when nobody needs them."""

import socket
import sys

import pytest

from tests.support.children import children_of, has_ended
from tests.support.forked_server import ForkedServer
from tests.support.hub import TOKENIZER
from tests.support.lab import prose, state, submit, train, until, upload
from tests.support.remote import remote_learner
from tests.support.server import Server
from tests.support.workbooks import workbook

# It takes many seconds to draw.
LONG_PRINT = "/handout/key?sheets=60&level=3&seed=1&method=unigram"
SHORT_PRINT = "/handout/key?sheets=12&level=1&seed=1"


def begin_printing(server):
    line = socket.create_connection(("127.0.0.1", server.port))
    line.sendall(f"GET {LONG_PRINT} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return line


def wait_for_children(server, count):
    until(lambda: len(children_of(*server.processes())) == count)
    return children_of(*server.processes())


def test_abandoned_print_jobs_stop_and_hold_up_nobody(tmp_path):
    with ForkedServer(tmp_path) as server:
        lines = [begin_printing(server) for _ in range(4)]
        printers = wait_for_children(server, 2)
        for printer in printers:
            printer.suspend()  # Now it can never finish, however fast the machine is.
        for line in reversed(lines):
            line.close()
        until(lambda: all(map(has_ended, printers)), seconds=30)
        assert remote_learner(server).visit(SHORT_PRINT).status == 200
        assert not children_of(*server.processes())
        assert len(server.log.read_text().splitlines()) == 1


@pytest.mark.parametrize("signal", ["kill", "terminate"])
def test_no_child_outlives_the_server(tmp_path, signal):
    with ForkedServer(tmp_path) as server:
        learner = remote_learner(server)
        learner.post("/lab/tokenizers", {"file": upload(TOKENIZER, "tokenizer.json")})
        submit(learner, file=upload(prose(3_000_000).encode()), budget="30000")
        with begin_printing(server):
            wait_for_children(server, 3)
            main, *others = server.processes()
            getattr(main, signal)()
            until(lambda: all(map(has_ended, others)), seconds=30)


def test_they_work_under_flask_run(tmp_path):
    with Server(tmp_path, command=[sys.executable, "-m", "flask", "run"]) as server:
        learner = remote_learner(server)
        # The lab's child starts one of its own, to read the workbook.
        words = upload(workbook([["word", "count"], ["low", 5]]), "words.xlsx")
        assert state(train(learner, file=words)) == "done"
        page = learner.post("/lab/tokenizers", {"file": upload(TOKENIZER, "tokenizer.json")})
        until(lambda: learner.visit(page.url).select("[data-sent]"))
        assert learner.visit(SHORT_PRINT).status == 200
        main, *others = server.processes()
        main.kill()
        until(lambda: all(map(has_ended, others)), seconds=30)
