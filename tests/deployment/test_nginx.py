"""The documented nginx block, under real nginx."""

import io
import random
import ssl
import urllib.request
from types import SimpleNamespace
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from bpe import limits
from bpe.teaching.exercises import programs
from bpe.teaching.exercises.catalogue import exercises
from tests.support import lab
from tests.support.certificate import self_signed
from tests.support.classroom import button
from tests.support.forked_server import ForkedServer
from tests.support.host_page import click_in_frame, copied_code, host_page
from tests.support.nginx import documented_block, nginx
from tests.support.remote import remote_learner
from tests.support.server import free_port


@pytest.fixture(scope="module")
def behind_two(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("data"), BPE_PROXIES="2") as server:
        yield server


@pytest.fixture
def proxied(behind_two, tmp_path):
    port = free_port()
    with nginx(tmp_path, port, documented_block(behind_two.port)):
        yield remote_learner(SimpleNamespace(port=port))


def test_the_longest_link_gets_in(proxied):
    run = urlsplit(lab.train(proxied, lab.CLASSIC).url).path
    address = f"{run}?{urlencode({'text': '𠮷' * limits.LAB_TEXT_CHARACTERS})}"
    headers = {"Referer": address, "HX-Current-URL": address}
    assert proxied.client.get(address, headers=headers).status_code == 200


def test_the_longest_redirect_gets_out(proxied):
    dice = random.Random(0)
    words = [
        "".join(dice.choices("абвгдежзиклмнопрст", k=limits.GAME_WORD_SYMBOLS))
        for _ in range(limits.GAME_WORDS)
    ]
    page = proxied.post("/present/corpus", {"corpus": "\n".join(f"{word} 5" for word in words)})
    assert page.status == 200
    assert page.row(words[-1]) == list(words[-1])


def test_an_upload_that_is_too_large_is_refused_by_the_app(proxied):
    page = lab.submit(proxied, file=lab.upload(b"ab " * (limits.CORPUS_BYTES // 2)))
    assert "limit of 10 MB" in page.refusal


def test_behind_two_proxies_the_cookie_is_secure(behind_two, tmp_path):
    outer, inner, certificate = free_port(), free_port(), self_signed(tmp_path)
    passing_on = documented_block(behind_two.port).replace("$scheme", "$http_x_forwarded_proto")
    trust = ssl.create_default_context(cafile=certificate)
    with (
        nginx(tmp_path, inner, passing_on),
        nginx(tmp_path, outer, documented_block(inner), certificate),
        urllib.request.urlopen(f"https://127.0.0.1:{outer}/play", context=trust) as response,
    ):
        assert "; Secure" in response.headers["Set-Cookie"]


@pytest.fixture(scope="module")
def published(tmp_path_factory, libraries):
    """A server that is published under /bpe, and the port of its proxy."""
    port = free_port()
    settings = {"BPE_PUBLIC_URL": f"http://127.0.0.1:{port}/bpe/", "BPE_PROXIES": "1"}
    with ForkedServer(tmp_path_factory.mktemp("data"), **settings) as server:
        yield server, port


def under_a_path(published, folder, *, strips):
    server, port = published
    block = documented_block(server.port).replace("location / {", "location /bpe/ {")
    return nginx(folder, port, block.replace(f"{server.port};", f"{server.port}{'/' * strips};"))


@pytest.mark.parametrize("strips", [False, True])
def test_under_a_path(published, tmp_path, strips):
    server, port = published
    with under_a_path(published, tmp_path, strips=strips):
        learner = remote_learner(SimpleNamespace(port=port))
        page = learner.guess("e", "s", learner.visit("/bpe/"))
        assert page.verdict == "correct"
        for tag in page.select("link, script[src]"):
            address = urljoin(page.url, tag.get("href") or tag["src"])
            assert learner.client.get(address).status_code == 200, address
        assert learner.visit("/bpe/exercises").status == 200
        assert learner.visit("/bpe/healthz").status == 200
        long_text = lab.upload(b"low 5\n" * (limits.REQUEST_BYTES // 2))
        assert learner.press("Train", learner.visit("/bpe/lab"), file=long_text).status == 200
    for path in ("/healthz", "/bpe/healthz"):
        assert remote_learner(server).visit(path).status == 200


def test_under_a_path_in_a_browser(published, tmp_path, page):
    base = f"http://127.0.0.1:{published[1]}/bpe"
    failures = []
    page.on("response", lambda reply: reply.status >= 400 and failures.append(reply.url))
    with under_a_path(published, tmp_path, strips=True):
        page.goto(base)
        page.locator('button[data-left="e"][data-right="s"]').first.click()
        expect(page.locator('[data-verdict="correct"]')).to_be_visible()

        page.goto(f"{base}/present")
        button(page, "Start a class").click()
        code = page.locator("[data-room-code]").first.inner_text()
        [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot(caret="initial"))))
        assert found.text == f"{base}/join/{code}"

        page.goto(f"{base}/exercises/first-merge")
        page.get_by_label("Your code").fill(programs.solution(exercises()["first-merge"]))
        button(page, "Run tests").click()
        expect(page.locator('[data-verdict="correct"]').first).to_be_visible(timeout=120_000)
    assert failures == []
    assert {(each["name"], each["path"]) for each in page.context.cookies()} == {
        ("bpe", "/bpe"),
        ("bpe_zone", "/bpe"),
    }


def test_embeds_under_a_path(published, tmp_path, page):
    base = f"http://127.0.0.1:{published[1]}/bpe"
    with under_a_path(published, tmp_path, strips=True):
        codes = [copied_code(page, base + path) for path in ("/play", "/steps")]
        with host_page("".join(codes)) as address:
            page.goto(address)
            board, stepper = (page.locator("iframe").nth(n).content_frame for n in (0, 1))
            expect(board.locator("html")).to_have_class("sized-by-host")
            click_in_frame(board.locator('button[data-left="e"][data-right="s"]').first)
            expect(board.locator('[data-verdict="correct"]')).to_be_visible()
            stepper.get_by_label("Word").fill("slow")
            click_in_frame(button(stepper, "Show"))
            expect(stepper.locator('[data-word="slow"]')).to_be_visible()
