"""What the real server does with odd headers, slow senders, a locked database and few files."""

import http.client
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from bpe import limits
from bpe.cli.serve import WANTED
from bpe.downloads import PYODIDE
from tests.support import classroom
from tests.support.remote import remote_learner
from tests.support.server import Server

FORM = "Content-Type: application/x-www-form-urlencoded"
CROWD = 40


def begin(server, request, *headers, body=b""):
    """A connection on which a request has been sent, or the start of one."""
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = "\r\n".join([f"{request} HTTP/1.1", "Host: localhost", *headers, "", ""])
    line.sendall(head.encode(errors="surrogateescape") + body)
    return line


def reply_on(line):
    response = http.client.HTTPResponse(line)
    response.begin()
    return response.status, response.read().decode()


def ask(*request, **body):
    with begin(*request, **body) as line:
        return reply_on(line)


def cookie_of(learner):
    return f"bpe={learner.client.get_cookie('bpe').value}"


def a_guess(server):
    """The request line, headers and body of a right first guess by a new learner."""
    learner = remote_learner(server)
    _, url, fields = learner.request_for(learner.visit("/play").seam("e", "s"))
    headers = FORM, "HX-Request: true", f"Cookie: {cookie_of(learner)}"
    return f"POST {url}", headers, urlencode(fields).encode()


@pytest.mark.parametrize(
    "other", ["name=José", "名前=太郎", "name=Jos\udce9", 'prefs={"a": "b"}', "nameless"]
)
def test_another_sites_cookie_does_not_hide_ours(server, other):
    learner = remote_learner(server)
    learner.guess("e", "s")
    ours = cookie_of(learner)
    for headers in ([f"{other}; {ours}"], [f"{ours}; {other}"], [other, ours]):
        _, page = ask(server, "GET /play", *(f"Cookie: {each}" for each in headers))
        assert 'data-token="es"' in page


@pytest.mark.parametrize("word", ["żółw", "%C5%BC%C3%B3%C5%82w"])
def test_an_address_is_read_as_utf_8(server, word):
    assert 'data-word="żółw"' in ask(server, f"GET /steps?word={word}")[1]


def test_slow_uploads_hold_up_nobody_and_arrive_whole(server):
    request, headers, body = a_guess(server)
    length = f"Content-Length: {len(body)}"
    with ExitStack() as stack:
        slow = [
            stack.enter_context(begin(server, request, *headers, length, body=body[:9]))
            for _ in range(CROWD)
        ]
        assert remote_learner(server).guess("e", "s").verdict == "correct"
        slow[0].sendall(body[9:])
        assert 'data-verdict="correct"' in reply_on(slow[0])[1]
    assert "Traceback" not in server.log.read_text()


def test_slow_downloads_hold_up_nobody(server):
    folder = f"/vendor/{PYODIDE.folder}"
    with ExitStack() as stack:
        for _ in range(CROWD):
            stack.enter_context(begin(server, f"GET {folder}/pyodide.asm.wasm"))
        assert ask(server, f"GET {folder}/pyodide.mjs")[0] == 200


def test_a_body_of_unstated_length_is_taken_up_to_the_limit(server):
    request, headers, body = a_guess(server)
    chunked = server, request, *headers, "Transfer-Encoding: chunked"
    assert ask(*chunked, body=b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body))[0] == 200
    size = limits.REQUEST_BYTES + 1
    assert ask(*chunked, body=b"%x\r\n%b\r\n" % (size, b"a" * size))[0] == 413


@pytest.mark.parametrize("path", ["/play/new", "/lab"])
def test_a_body_that_is_too_large_is_refused_before_it_comes(server, path):
    assert ask(server, f"POST {path}", FORM, f"Content-Length: {2**30}")[0] == 413


def test_a_locked_database_freezes_no_page_that_only_reads(server):
    instructor, student = remote_learner(server), remote_learner(server)
    code = classroom.start_class(instructor)
    _, vote, fields = student.request_for(student.visit(f"/join/{code}").seam("e", "s"))
    voting = f"POST {vote}", (FORM, f"Cookie: {cookie_of(student)}"), urlencode(fields).encode()
    writes = [a_guess(server), voting, ("GET /healthz", (), b"")] * 8
    with ExitStack() as stack:
        locker = stack.enter_context(closing(sqlite3.connect(server.data_dir / "bpe.sqlite3")))
        locker.execute("BEGIN EXCLUSIVE")
        waiting = [
            stack.enter_context(begin(server, line, *head, f"Content-Length: {len(it)}", body=it))
            for line, head, it in writes
        ]
        for path in ("/play", "/questions", f"/join/{code}"):
            assert ask(server, f"GET {path}")[0] == 200
        assert classroom.poll(student).status_code == 204
        assert instructor.visit(urlsplit(instructor.page.url).path).status == 200
        locker.rollback()
        assert {reply_on(line)[0] for line in waiting} == {200, 303}


def limited(folder, option):
    command = ["sh", "-c", f'ulimit {option} 256 && exec "$@"', "sh", sys.executable]
    return Server(folder, command=[*command, "-m", "bpe", "serve"])


def assert_serves_a_hall(server):
    instructor = remote_learner(server)
    phone = remote_learner(server).visit(f"/join/{classroom.start_class(instructor)}")
    poll = f"GET {classroom.poll_address(phone)}"
    with ExitStack() as stack:
        for _ in range(15):
            phones = [stack.enter_context(begin(server, poll)) for _ in range(20)]
            assert {reply_on(phone)[0] for phone in phones} == {204}
        assert instructor.press("Reveal").status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limits")
def test_a_low_limit_on_open_files_is_raised(tmp_path):
    with limited(tmp_path, "-Sn") as server:
        soft, hard = server.processes()[-1].rlimit(psutil.RLIMIT_NOFILE)
        assert soft == min(hard, WANTED)
        assert_serves_a_hall(server)


@pytest.mark.skipif(sys.platform == "win32", reason="has no such limit")
def test_a_limit_that_cannot_be_raised_is_named_and_lived_with(tmp_path):
    with limited(tmp_path, "-n") as server:
        assert "only 256 open files" in server.log.read_text()
        assert_serves_a_hall(server)
