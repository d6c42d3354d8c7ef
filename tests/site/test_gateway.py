"""The gateway, called as granian calls it."""

import asyncio
import threading
from functools import partial
from unittest.mock import Mock

import pytest
from flask import request

from bpe import limits
from bpe.store import classroom as rooms
from bpe.web.site.gateway import DOWNLOADS, HALL, HALL_POLL, HEALTH_CHECK, LONG_JOBS, Gateway
from tests.support import classroom
from tests.support.learner import Learner, Page


async def ask(gateway, method, address, pieces=(), **headers):
    """The status and the body. After the `pieces` of the request's body, nothing more comes."""
    path, _, query = address.encode().partition(b"?")
    place = "127.0.0.1", 80
    scope = {"method": method, "raw_path": path, "query_string": query, "scheme": "http"}
    scope |= {"server": place, "client": place, "http_version": "1.1"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    coming, sent = asyncio.Queue(), asyncio.Queue()
    for piece in pieces:
        coming.put_nowait({"type": "http.request", "body": piece, "more_body": True})
    await gateway(scope, coming.get, sent.put)
    return sent.get_nowait()["status"], sent.get_nowait()["body"].decode()


def test_with_little_disk_left_a_large_body_is_refused_and_a_small_one_is_not(app, monkeypatch):
    monkeypatch.setattr(limits, "FREE_DISK_BYTES", 2**80)

    def post(size):
        length = {"content-length": str(3 * size)}
        return asyncio.run(ask(Gateway(app), "POST", "/lab", [b"a" * size] * 3, **length))

    status, html = post(limits.REQUEST_BYTES)
    assert status == 507
    assert "out of disk space" in Page("/lab", status, html).refusal
    assert "form has expired" in post(limits.REQUEST_BYTES // 3)[1]


def test_all_that_it_is_told_of_exists(app):
    named = {*HALL, *LONG_JOBS, *DOWNLOADS, HEALTH_CHECK, HALL_POLL}
    assert named <= {*app.blueprints, *app.view_functions}


def test_an_upload_that_stalls_is_given_up(app, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_PAUSE_SECONDS", 0.01)
    assert asyncio.run(ask(Gateway(app), "POST", "/lab", **{"content-length": "5"}))[0] == 408


def test_a_body_is_whole_at_its_stated_length(make_app, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_PAUSE_SECONDS", 0.01)
    app = make_app()
    app.add_url_rule("/echo", view_func=lambda: request.get_data())
    echo = partial(ask, Gateway(app), "GET", "/echo", **{"content-length": "5"})
    assert asyncio.run(echo([b"lo", b"wer"])) == (200, "lower")
    assert asyncio.run(echo([b"lo", b"we"]))[0] == 408


@pytest.mark.parametrize(
    ("name", "seen"), [("x-forwarded-for", "10.0.0.1"), ("x_forwarded_for", "127.0.0.1")]
)
def test_a_header_with_underscores_does_not_pass_for_the_proxys(make_app, name, seen):
    app = make_app(proxies=1)
    app.add_url_rule("/seen", view_func=lambda: request.remote_addr)
    assert asyncio.run(ask(Gateway(app), "GET", "/seen", **{name: "10.0.0.1"})) == (200, seen)


def poll_together(gateway, address, phones):
    async def all_poll():
        cookies = [f"bpe={phone.client.get_cookie('bpe').value}" for phone in phones]
        return await asyncio.gather(*(ask(gateway, "GET", address, cookie=it) for it in cookies))

    return [Page(address, *reply) for reply in asyncio.run(all_poll())]


def test_phones_share_no_news_but_each_gets_its_own_page(make_app):
    app, asked = make_app(), []
    app.before_request(lambda: asked.append(request.endpoint))
    instructor, right, wrong = (Learner(app.test_client()) for _ in range(3))
    code = classroom.start_class(instructor)
    classroom.vote(right, code, "e", "s")
    address = classroom.poll_address(classroom.vote(wrong, code, "l", "o"))
    gateway, phones = Gateway(app), [right, wrong] * 5

    asked.clear()
    assert [page.status for page in poll_together(gateway, address, phones)] == [204] * 10
    assert asked == ["classroom.phone_poll"]
    instructor.press("Reveal")
    verdicts = [page.verdict for page in poll_together(gateway, address, phones)]
    assert verdicts == ["correct", "wrong"] * 5


def test_phones_share_one_reading_of_the_class_but_no_token(app, new_learner, monkeypatch):
    instructor, *phones = (new_learner() for _ in range(4))
    code = classroom.start_class(instructor)
    [address] = {classroom.poll_address(phone.visit(f"/join/{code}")) for phone in phones}
    gateway = Gateway(app)
    instructor.press("Reveal")
    poll_together(gateway, address, phones)
    instructor.press("Next")

    monkeypatch.setattr(rooms, "load_room", load_room := Mock(wraps=rooms.load_room))
    pages = poll_together(gateway, address, phones)
    assert load_room.call_count == 1
    for phone, page in zip(phones, pages, strict=True):
        assert page.text("[data-round]") == "Round 2"
        assert phone.guess("es", "t", page).status == 200
    assert classroom.reload(instructor).text("[data-votes]") == "3"


@pytest.mark.parametrize(
    ("stuck", "served"),
    [
        ("/join", "/play"),
        ("/play", "/join"),
        ("/handout", "/play"),
        ("/handout", "/join"),
        ("/vendor/a/b.js", "/play"),
        ("/healthz", "/play"),
    ],
)
def test_no_lane_waits_for_another(make_app, stuck, served):
    app, released = make_app(), threading.Event()

    @app.before_request
    def hold():
        if request.path == stuck:
            released.wait()

    async def arrive():
        gateway = Gateway(app)
        crowd = [asyncio.create_task(ask(gateway, "GET", stuck)) for _ in range(10)]
        await asyncio.sleep(0)
        try:
            return await asyncio.wait_for(ask(gateway, "GET", served), 30)
        finally:
            released.set()
            await asyncio.gather(*crowd)

    assert asyncio.run(arrive())[0] == 200
